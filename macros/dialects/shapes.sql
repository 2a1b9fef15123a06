{# Primitives that only the shapes other than plain lines need. DuckDB, PostgreSQL and Spark
   override them in files of their own, and the other engines here. #}

{# How many key and item columns a work table can hold, or none if there is no limit. #}
{% macro most_cells() %}
    {{ return(adapter.dispatch("most_cells", "assoc")()) }}
{% endmacro %}

{% macro default__most_cells() %}
    {{ return(none) }}
{% endmacro %}

{# A table has at most 10,000 columns, and three of them are ours. #}
{% macro bigquery__most_cells() %}
    {{ return(9997) }}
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

{# Snowflake's row_number needs an order. #}
{% macro snowflake__row_number_cell() -%}
    row_number() over (order by seq8()) as source_row,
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
    {{ return(assoc.exploded(
        relation, key, assoc.long_array(assoc.unpivoted_values(items)), "item"
    )) }}
{% endmacro %}

{# Its arrays would lose the items' type. #}
{% macro snowflake__unpivoted(relation, key, items) %}
select
    {{ key | join(", ") }},
    case places.place
        {% for value in assoc.unpivoted_values(items) %} when {{ loop.index }} then {{ value }}
        {% endfor %}
    end as item
from {{ relation }} as pivoted
cross join ({{ assoc.numbered("select # as place", items | length, " union all ") }}) as places
{% endmacro %}

{% macro redshift__unpivoted(relation, key, items) %}
    {{ return(assoc.snowflake__unpivoted(relation, key, items)) }}
{% endmacro %}

{% macro unpivoted_values(items) %}
    {% set values = [] %}
    {% for item in items %}
        {% do values.append(
            item if item is string else "case when " ~ item.when ~ " then " ~ item.then ~ " end"
        ) %}
    {% endfor %}
    {{ return(values) }}
{% endmacro %}


{# Text without the spaces around it. #}
{% macro trimmed(text) -%}
    {{ return(adapter.dispatch("trimmed", "assoc")(text)) }}
{%- endmacro %}

{% macro default__trimmed(text) -%}
    trim({{ text }})
{%- endmacro %}
