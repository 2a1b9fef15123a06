{# Primitives that only the reading of times needs. DuckDB, PostgreSQL and Spark have them, each
   in its own *_times.sql. Reading text takes some of those in shapes.sql too. #}

{% macro check_times() %}
    {{ return(adapter.dispatch("check_times", "assoc")()) }}
{% endmacro %}

{% macro default__check_times() %}
    {{ assoc.fail(
        "On " ~ adapter.type() ~ " assoc has no sequences and reads no `time`; it does on duckdb,"
        ~ " postgres and spark."
    ) }}
{% endmacro %}


{# A date or timestamp of the named type as microseconds since 1970, whatever the session's time
   zone: a value without a zone counts as UTC. Infinity gives null. #}
{% macro epoch_microseconds(value, type) -%}
    {{ return(adapter.dispatch("epoch_microseconds", "assoc")(value, type | lower)) }}
{%- endmacro %}

{% macro default__epoch_microseconds(value, type) %}
    {{ return(assoc.default__check_times()) }}
{% endmacro %}


{# The first match of a regular expression, given as plain text, or '' if there is none. #}
{% macro first_match(text, pattern) -%}
    {{ return(adapter.dispatch("first_match", "assoc")(
        text, assoc.quote_text("(" ~ pattern ~ ")")
    )) }}
{%- endmacro %}

{% macro default__first_match(text, pattern) -%}
    regexp_extract({{ text }}, {{ pattern }}, 1)
{%- endmacro %}


{# The result is in microseconds. #}
{% macro day_length() %}
    {{ return(86400000000) }}
{% endmacro %}
