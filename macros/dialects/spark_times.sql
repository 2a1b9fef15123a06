{# Spark's versions of the primitives in times.sql. #}

{% macro spark__check_times() %}{% endmacro %}


{# Databricks would otherwise inherit these, which have not been checked against its reference. #}
{% macro databricks__check_times() %}
    {{ return(assoc.default__check_times()) }}
{% endmacro %}


{# unix_micros would first place a value without a zone in the session's. #}
{% macro spark__epoch_microseconds(value, type) -%}
    {% if type in ("timestamp", "timestamp_ltz") -%}
    unix_micros({{ value }})
    {%- else -%}
    (
        unix_date(cast({{ value }} as date)) * {{ assoc.day_length() }}
        {%- if type != "date" %}
        + cast(hour({{ value }}) * 60 + minute({{ value }}) as bigint) * 60000000
        + cast(extract(second from {{ value }}) * 1000000 as bigint)
        {%- endif %}
    )
    {%- endif %}
{%- endmacro %}
