{# Primitives on arrays. Each engine's file overrides the defaults. #}

{# An array of a comma-separated list of expressions. #}
{% macro array_of(values) -%}
    {{ return(adapter.dispatch("array_of", "assoc")(values)) }}
{%- endmacro %}

{% macro default__array_of(values) -%}
    array[{{ values }}]
{%- endmacro %}


{# An array of a list of expressions, which may be many. #}
{% macro long_array(values) -%}
    {{ return(adapter.dispatch("long_array", "assoc")(values)) }}
{%- endmacro %}

{% macro default__long_array(values) -%}
    {{ assoc.array_of(values | join(", ")) }}
{%- endmacro %}


{# The same as array_of, in ascending order. #}
{% macro sorted_array(values) -%}
    {{ return(adapter.dispatch("sorted_array", "assoc")(values)) }}
{%- endmacro %}

{% macro default__sorted_array(values) -%}
    array_sort({{ assoc.array_of(values) }})
{%- endmacro %}


{# The element at a place, counting from 1. #}
{% macro element_at(array, place) -%}
    {{ return(adapter.dispatch("element_at", "assoc")(array, place)) }}
{%- endmacro %}

{% macro default__element_at(array, place) -%}
    {{ array }}[{{ place }}]
{%- endmacro %}


{# The elements as one text, with an SQL expression between them. #}
{% macro joined_text(array, separator) -%}
    {{ return(adapter.dispatch("joined_text", "assoc")(array, separator)) }}
{%- endmacro %}

{% macro default__joined_text(array, separator) -%}
    array_to_string({{ array }}, {{ separator }})
{%- endmacro %}


{# A query with a row per element: the `kept` columns of the relation, and the element as `name`.
   The array is an expression on the relation's columns. #}
{% macro exploded(relation, kept, array, name) -%}
    {{ return(adapter.dispatch("exploded", "assoc")(relation, kept, array, name)) }}
{%- endmacro %}

{% macro default__exploded(relation, kept, array, name) -%}
    select {{ kept | join(", ") }}, unnest({{ array }}) as {{ name }}
    from {{ relation }} as unexploded
{%- endmacro %}
