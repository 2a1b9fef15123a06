{# The primitives that `where` needs to read numbers in text. They exist for every engine, including
   those that have no *_shapes.sql. #}

{# Text as an exact number, with up to 29 digits before the point and 9 after it. #}
{% macro as_decimal(text) -%}
    {{ return(adapter.dispatch("as_decimal", "assoc")(text)) }}
{%- endmacro %}

{% macro default__as_decimal(text) -%}
    cast({{ text }} as decimal(38, 9))
{%- endmacro %}

{# BigQuery takes no precision in a cast, and its NUMERIC has just this one. #}
{% macro bigquery__as_decimal(text) -%}
    cast({{ text }} as numeric)
{%- endmacro %}


{% macro bigquery__matches(text, pattern) -%}
    regexp_contains({{ text }}, {{ pattern }})
{%- endmacro %}

{# Snowflake's regexp_like must match the whole text. #}
{% macro snowflake__matches(text, pattern) -%}
    (regexp_instr({{ text }}, {{ pattern }}) > 0)
{%- endmacro %}

{% macro trino__matches(text, pattern) -%}
    regexp_like({{ text }}, {{ pattern }})
{%- endmacro %}
