{# Spark's versions of the primitives in shapes.sql and json.sql. #}

{# These numbers are unique without a shuffle, but consecutive only within the first partition. #}
{% macro spark__row_number_cell() -%}
    monotonically_increasing_id() + 1 as source_row,
{%- endmacro %}


{% macro spark__present_keys(map) -%}
    map_keys(map_filter({{ map }}, (key, amount) -> cast(amount as double) > 0))
{%- endmacro %}


{% macro spark__json_present_keys(text) -%}
    {% set entries = "map_entries(from_json(" ~ text ~ ", 'map<string, string>'))" -%}
    case when left({{ text }}, 1) || right({{ text }}, 1) = '{}'
        and not exists({{ entries }}, entry -> entry.value is not null
        and entry.value not in ('true', 'false') and try_cast(entry.value as double) is null
    ) then filter(
        {{ entries }}, entry -> entry.value = 'true' or try_cast(entry.value as double) > 0
    ).key end
{%- endmacro %}


{% macro spark__json_elements(text) -%}
    case when {{ text }} like '[%]' then from_json({{ text }}, 'array<string>') end
{%- endmacro %}
