{# Primitives on times, with every engine's version. #}

{# A date or timestamp of the named type as microseconds since 1970, whatever the session's time
   zone: a value without a zone counts as UTC. Infinity gives null. #}
{% macro epoch_microseconds(value, type) -%}
    {{ return(adapter.dispatch("epoch_microseconds", "assoc")(value, type | lower)) }}
{%- endmacro %}

{% macro default__epoch_microseconds(value, type) -%}
    cast(extract(epoch from {{ value }}) * 1000000 as bigint)
{%- endmacro %}

{% macro duckdb__epoch_microseconds(value, type) -%}
    case when isfinite({{ value }}) then epoch_us({{ value }}) end
{%- endmacro %}

{# From version 14 the epoch is a numeric, so no digit is lost. #}
{% macro postgres__epoch_microseconds(value, type) -%}
    case when isfinite({{ value }}) then {{ assoc.default__epoch_microseconds(value, type) }} end
{%- endmacro %}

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

{# Trino's own differences stop at milliseconds, so the fraction is read from the text. #}
{% macro trino__epoch_microseconds(value, type) -%}
    {% set in_utc = value ~ " at time zone 'UTC'" if "with time zone" in type else value -%}
    {% set stamp = "cast(" ~ in_utc ~ " as timestamp(6))" -%}
    (
        1000000 * date_diff(
            'second', timestamp '1970-01-01 00:00:00', date_trunc('second', {{ stamp }})
        )
        + cast(substring(cast({{ stamp }} as varchar), -6) as bigint)
    )
{%- endmacro %}

{% macro bigquery__epoch_microseconds(value, type) -%}
    unix_micros({{ value if type == "timestamp" else "timestamp(" ~ value ~ ", 'UTC')" }})
{%- endmacro %}

{% macro snowflake__epoch_microseconds(value, type) -%}
    date_part(epoch_microsecond,
        {{ "cast(" ~ value ~ " as timestamp_ntz)" if type == "date" else value }})
{%- endmacro %}

{% macro redshift__epoch_microseconds(value, type) -%}
    datediff(microsecond, timestamp '1970-01-01 00:00:00',
        {{ value }}{{ " at time zone 'UTC'" if "with time zone" in type }})
{%- endmacro %}


{# The result is in microseconds. #}
{% macro day_length() %}
    {{ return(86400000000) }}
{% endmacro %}
