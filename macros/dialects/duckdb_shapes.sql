{# DuckDB's versions of the primitives in shapes.sql and json.sql. #}

{% macro duckdb__in_source_order(steps) %}
    {{ return(
        [assoc.statement_step("set session preserve_insertion_order = true")]
        + steps
        + [assoc.statement_step("set session preserve_insertion_order = false")]
    ) }}
{% endmacro %}


{# A window would number the rows on one thread. Row ids are free. #}
{% macro duckdb__row_number_cell() %}{% endmacro %}


{# Rows that a transaction has yet to commit are numbered from this offset. #}
{% macro duckdb__row_number() -%}
    (case when rowid < 36028797018960000 then rowid else rowid - 36028797018960000 end + 1)
{%- endmacro %}


{# Picking from one constant array of names spares building an array of text for every row. #}
{% macro duckdb__unpivoted(relation, key, items) %}
    {% if items[0] is string %}
        {{ return(assoc.default__unpivoted(relation, key, items)) }}
    {% endif %}
    {% set names = items | map(attribute="then") | join(", ") %}
    {% set flags = items | map(attribute="when") | join(" is true, ") ~ " is true" %}
    {{ return(assoc.exploded(
        relation, key, "list_where([" ~ names ~ "], [" ~ flags ~ "])", "item"
    )) }}
{% endmacro %}


{# Testing for spaces is much quicker than trimming them. #}
{% macro duckdb__trimmed(text) -%}
    case when {{ text }} < '!' or suffix({{ text }}, ' ') then trim({{ text }}) else {{ text }} end
{%- endmacro %}


{% macro duckdb__present_keys(map) -%}
    list_where(map_keys({{ map }}), list_transform(
        cast(map_values({{ map }}) as double[]), lambda amount: coalesce(amount > 0, false)
    ))
{%- endmacro %}


{# A cast to a map would refuse a key that stands twice. #}
{% macro duckdb__json_present_keys(text) -%}
    case when prefix({{ text }}, '{') and json_valid({{ text }}) then list_transform(
        [json_extract_string({{ text }}, '$.*')],
        lambda amounts: case when not list_contains(list_transform(amounts, lambda amount:
            amount not in ('true', 'false') and try_cast(amount as double) is null
        ), true) then list_where(json_keys({{ text }}), list_transform(amounts, lambda amount:
            coalesce(try_cast(amount as double) > 0, amount = 'true', false)
        )) end
    )[1] end
{%- endmacro %}


{% macro duckdb__json_elements(text) -%}
    case when {{ text }} like '[%' and json_valid({{ text }})
        then from_json({{ text }}, '["varchar"]') end
{%- endmacro %}
