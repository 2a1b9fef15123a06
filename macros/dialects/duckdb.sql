{# DuckDB. #}

{% macro duckdb__check_engine() %}{% endmacro %}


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


{# Hashed twice: rows picked by bits of DuckDB's own hash would crowd a few of its hash slots. #}
{% macro duckdb__spread_hash(columns) -%}
    cast(hash(hash({{ columns }})) >> 1 as bigint)
{%- endmacro %}


{% macro duckdb__bytewise(text) -%}
    ({{ text }} collate "binary")
{%- endmacro %}


{# The comparison settles nearly every row, and is much quicker than trim. #}
{% macro duckdb__is_blank(text) -%}
    case when {{ text }} < '!' then trim({{ text }}) = '' else false end
{%- endmacro %}


{# dbt 2 closes its connection after each statement, and temporary tables end with that. #}
{% macro duckdb__has_temporary_tables() %}
    {{ return(dbt_version is undefined or dbt_version.startswith("1.")) }}
{% endmacro %}


{% macro duckdb__describe_relation(relation) -%}
    describe select * from {{ relation }} as source_rows
{%- endmacro %}


{% macro duckdb__list_tables(schema) %}
select table_name, table_comment
from information_schema.tables
where {{ assoc.quote_text(schema | replace('"', "") | lower) }} in (
    lower(replace(table_catalog || '.' || table_schema, '"', '')),
    case when table_catalog = current_database() then lower(replace(table_schema, '"', '')) end
)
{% endmacro %}


{# Keeping the rows' order would run the branches of a union one after the other.
   Nothing pins default_order in dbt, where a view of ours would be read under it anyway.
   DuckDB cannot parse its own spelling of no memory limit, so memory_bytes is null then. #}
{% macro duckdb__tune_steps() %}
    {% set problem = "assoc needs ascending order; take default_order out of the settings." %}
    {{ return([
        assoc.statement_step("set session preserve_insertion_order = false"),
        assoc.read_step("engine",
            "select current_setting('threads') as threads,"
            ~ " try(parse_formatted_bytes(current_setting('memory_limit'))) as memory_bytes,"
            ~ " case when current_setting('default_order') ilike 'desc%'"
            ~ " then error(" ~ assoc.quote_text(problem) ~ ") end as problem"
        ),
    ]) }}
{% endmacro %}


{% macro duckdb__untune_steps(session) %}
    {{ return([
        assoc.statement_step("reset session preserve_insertion_order"),
        assoc.statement_step("pragma enable_optimizer"),
    ]) }}
{% endmacro %}


{# DuckDB has no join hints, and the orders that it picks for bitmaps take up to a hundred times
   as long. Its finer switch, disabled_optimizers, would reach every session on the database.
   DuckDB 1, which dbt also runs on, has this switch only as a pragma. #}
{% macro duckdb__as_written(steps) %}
    {{ return(
        [assoc.statement_step("pragma disable_optimizer")]
        + steps
        + [assoc.statement_step("pragma enable_optimizer")]
    ) }}
{% endmacro %}


{# One thread scans a table of under 122,880 rows, however much work each row leads to. #}
{% macro duckdb__spread_table(table, threads) -%}
    {{ assoc.in_parts(table, "rowid", [threads, 8] | min) }}
{%- endmacro %}


{% macro in_parts(relation, key, parts) -%}
    (
        {% for part in range(parts) %}
        {{ "union all" if not loop.first }}
        select * from {{ relation }} where {{ key }} % {{ parts }} = {{ part }}
        {% endfor %}
    )
{%- endmacro %}


{# DuckDB builds its hash tables on the side that it expects to be smaller, and does not expect
   unnest to add rows. This cross join adds none either, but makes the relation look huge. #}
{% macro duckdb__streamed(relation, key) -%}
    (
        select streamed.* from {{ assoc.in_parts(relation, key, 2) }} as streamed
        cross join (select 1 from range(5000) where hash(range) = hash(0))
    )
{%- endmacro %}


{% macro duckdb__wide_type() -%}
    hugeint
{%- endmacro %}
