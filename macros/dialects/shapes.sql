{# Primitives that only the shapes other than plain lines need. DuckDB, PostgreSQL and Spark have
   them, each in its own *_shapes.sql. #}

{% macro check_shapes() %}
    {{ return(adapter.dispatch("check_shapes", "assoc")()) }}
{% endmacro %}

{% macro default__check_shapes() %}
    {{ assoc.fail(
        "On " ~ adapter.type() ~ " assoc reads only `shape` lines, without `quantity`, and so"
        ~ " finds no outliers."
    ) }}
{% endmacro %}


{# How many key and item columns a work table can hold, or none if there is no limit. #}
{% macro most_cells() %}
    {{ return(adapter.dispatch("most_cells", "assoc")()) }}
{% endmacro %}

{% macro default__most_cells() %}
    {{ return(none) }}
{% endmacro %}


{# Steps that store rows in the order of the source, where the engine has one. #}
{% macro in_source_order(steps) %}
    {{ return(adapter.dispatch("in_source_order", "assoc")(steps)) }}
{% endmacro %}

{% macro default__in_source_order(steps) %}
    {{ return(steps) }}
{% endmacro %}


{# What a select list needs, with its comma, for row_number to work on the stored table. #}
{% macro row_number_cell() -%}
    {{ return(adapter.dispatch("row_number_cell", "assoc")()) }}
{%- endmacro %}

{% macro default__row_number_cell() -%}
    row_number() over () as source_row,
{%- endmacro %}


{# A stored row's own number, from 1. #}
{% macro row_number() -%}
    {{ return(adapter.dispatch("row_number", "assoc")()) }}
{%- endmacro %}

{% macro default__row_number() -%}
    source_row
{%- endmacro %}


{# A query with the `key` columns and an item, for each row of a relation and entry of `items`. An
   entry is an expression on the row's cells, which may be null, or {when, then}. #}
{% macro unpivoted(relation, key, items) %}
    {{ return(adapter.dispatch("unpivoted", "assoc")(relation, key, items)) }}
{% endmacro %}

{% macro default__unpivoted(relation, key, items) %}
    {% set values = [] %}
    {% for item in items %}
        {% do values.append(
            item if item is string else "case when " ~ item.when ~ " then " ~ item.then ~ " end"
        ) %}
    {% endfor %}
    {{ return(assoc.exploded(
        relation, key, assoc.array_of(values | join(", ")), "item"
    )) }}
{% endmacro %}


{# Text without the spaces around it. #}
{% macro trimmed(text) -%}
    {{ return(adapter.dispatch("trimmed", "assoc")(text)) }}
{%- endmacro %}

{% macro default__trimmed(text) -%}
    trim({{ text }})
{%- endmacro %}


{# True if a regular expression, given as plain text, matches somewhere in the text. #}
{% macro matches(text, pattern) -%}
    {{ return(adapter.dispatch("matches", "assoc")(text, assoc.quote_text(pattern))) }}
{%- endmacro %}


{# An array of the pieces between the occurrences of a separator, given as plain text. #}
{% macro split_text(text, separator) -%}
    {{ return(adapter.dispatch("split_text", "assoc")(text, separator)) }}
{%- endmacro %}

{% macro default__split_text(text, separator) -%}
    string_to_array({{ text }}, {{ assoc.quote_text(separator) }})
{%- endmacro %}


{# An array of a map's keys whose values are above zero. #}
{% macro present_keys(map) -%}
    {{ return(adapter.dispatch("present_keys", "assoc")(map)) }}
{%- endmacro %}


{# The same for the text of a JSON object of numbers, or null if the text is anything else. #}
{% macro json_present_keys(text) -%}
    {{ return(adapter.dispatch("json_present_keys", "assoc")(text)) }}
{%- endmacro %}


{# The elements of a JSON array as text, or null if the text is anything else. #}
{% macro json_elements(text) -%}
    {{ return(adapter.dispatch("json_elements", "assoc")(text)) }}
{%- endmacro %}
