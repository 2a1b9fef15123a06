{# PostgreSQL's versions of the primitives in times.sql. #}

{% macro postgres__check_times() %}{% endmacro %}


{# Redshift would otherwise inherit these, which have not been checked against its reference. #}
{% macro redshift__check_times() %}
    {{ return(assoc.default__check_times()) }}
{% endmacro %}


{# From version 14 the epoch is a numeric, so no digit is lost. #}
{% macro postgres__epoch_microseconds(value, type) -%}
    case when isfinite({{ value }})
        then cast(extract(epoch from {{ value }}) * 1000000 as bigint) end
{%- endmacro %}


{% macro postgres__first_match(text, pattern) -%}
    coalesce(substring({{ assoc.bytewise(text) }} from {{ pattern }}), '')
{%- endmacro %}
