{# DuckDB. #}

{% macro duckdb__bit_xor(left, right) -%}
    xor({{ left }}, {{ right }})
{%- endmacro %}


{# bit_count gives a TINYINT, in which a sum of three overflows. #}
{% macro duckdb__popcount(word) -%}
    cast(bit_count({{ word }}) as smallint)
{%- endmacro %}


{% macro duckdb__int_divide(dividend, divisor) -%}
    (({{ dividend }}) // {{ divisor }})
{%- endmacro %}


{% macro duckdb__spread_hash(columns) -%}
    cast(hash({{ columns }}) >> 1 as bigint)
{%- endmacro %}


{% macro duckdb__bytewise(text) -%}
    ({{ text }} collate "binary")
{%- endmacro %}


{# The comparison settles nearly every row, and is much quicker than trim. #}
{% macro duckdb__is_blank(text) -%}
    ({{ text }} < '!' and trim({{ text }}) = '')
{%- endmacro %}


{% macro duckdb__describe_steps(run, relation) %}
    {{ return([assoc.read_step("columns", "describe select * from " ~ relation ~ " as source_rows")]) }}
{% endmacro %}


{# One thread scans a table of under 122,880 rows, however much work each row leads to. #}
{% macro duckdb__spread(run, table) -%}
    (select * from {{ table }} where rowid % 2 = 0 union all select * from {{ table }} where rowid % 2 = 1)
{%- endmacro %}


{# DuckDB has no join hints, and builds its hash tables on whichever side it expects to be smaller.
   This cross join adds no row, but makes the table look huge. #}
{% macro duckdb__streamed(run, table) -%}
    (
        select streamed.* from {{ assoc.spread(run, table) }} as streamed
        cross join (select 1 from range(50000) where hash(range) = hash(0))
    )
{%- endmacro %}
