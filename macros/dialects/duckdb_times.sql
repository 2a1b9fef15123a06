{# DuckDB's versions of the primitives in times.sql. #}

{% macro duckdb__check_times() %}{% endmacro %}


{% macro duckdb__epoch_microseconds(value, type) -%}
    case when isfinite({{ value }}) then epoch_us({{ value }}) end
{%- endmacro %}
