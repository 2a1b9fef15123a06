{# Spark SQL. #}

{% macro spark__check_engine() %}{% endmacro %}


{% macro spark__bit_at(place) -%}
    shiftleft(cast(1 as bigint), cast({{ place }} as int))
{%- endmacro %}


{% macro spark__bit_of(word, place) -%}
    (shiftright({{ word }}, {{ place }}) & 1)
{%- endmacro %}


{% macro spark__int_divide(dividend, divisor) -%}
    (({{ dividend }}) div {{ divisor }})
{%- endmacro %}


{% macro spark__hex_to_int(digits) -%}
    cast(conv({{ digits }}, 16, 10) as bigint)
{%- endmacro %}


{% macro spark__spread_hash(columns) -%}
    shiftrightunsigned(xxhash64({{ columns }}), 1)
{%- endmacro %}


{% macro spark__quote_name(name) -%}
    `{{ name | replace("`", "``") }}`
{%- endmacro %}


{# Spark would replace ${...} with a variable, even inside quotes. #}
{% macro spark__quote_text(text) -%}
    '{{ text | replace("\\", "\\\\") | replace("'", "\\'") | replace("${", "$\\{") }}'
{%- endmacro %}


{% macro spark__as_text(value) -%}
    cast({{ value }} as string)
{%- endmacro %}


{# A cast keeps a column's collation. The way through bytes drops it, and works on any version. #}
{% macro spark__bytewise(text) -%}
    cast(cast({{ text }} as binary) as string)
{%- endmacro %}


{% macro spark__array_of(values) -%}
    array({{ values }})
{%- endmacro %}


{% macro spark__sorted_array(values) -%}
    sort_array(array({{ values }}))
{%- endmacro %}


{% macro spark__element_at(array, place) -%}
    element_at({{ array }}, {{ place }})
{%- endmacro %}


{% macro spark__joined_text(array, separator) -%}
    array_join(cast({{ array }} as array<string>), {{ separator }})
{%- endmacro %}


{% macro spark__exploded(relation, kept, array, name) -%}
    select {{ kept | join(", ") }}, explode({{ array }}) as {{ name }}
    from {{ relation }} as unexploded
{%- endmacro %}


{# Cached views would keep their lineage, which multiplies with each level. #}
{% macro spark__has_temporary_tables() %}
    {{ return(false) }}
{% endmacro %}


{% macro spark__create_table(table, select, comment) %}
    {{ return([
        "create table " ~ table ~ " using parquet"
        ~ (" comment " ~ assoc.quote_text(comment) if comment else "") ~ " as " ~ select
    ]) }}
{% endmacro %}


{% macro spark__rename_table(schema, old_name, new_name) -%}
    alter table {{ schema }}.{{ old_name }} rename to {{ schema }}.{{ new_name }}
{%- endmacro %}


{% macro spark__describe_relation(relation) -%}
    describe query select * from {{ relation }} as source_rows
{%- endmacro %}


{% macro spark__list_tables(schema) -%}
    show table extended in {{ schema }} like '*'
{%- endmacro %}


{% macro spark__listed_table(row) %}
    {% set comment = row.information.partition("\nComment: ")[2].partition("\n")[0] %}
    {{ return({"table_name": row.tablename, "table_comment": comment}) }}
{% endmacro %}


{# A range is cut into as many partitions as the cluster has cores. #}
{% macro spark__tune_steps() %}
    {{ return([
        assoc.read_step("engine",
            "select spark_partition_id() + 1 as threads from range(99999) order by id desc limit 1"
        ),
        assoc.read_step("tuned", "set spark.sql.shuffle.partitions"),
    ]) }}
{% endmacro %}


{# The default of 200 partitions is too many for most sources, and too few for the largest. #}
{% macro spark__partition_steps(session, rows) %}
    {% set partitions = [session.threads, rows // 5000000] | max %}
    {{ return(assoc.shuffle_steps(session, "set spark.sql.shuffle.partitions = " ~ partitions)) }}
{% endmacro %}


{# A reset would bring back the number that the session began with, which may be another. #}
{% macro spark__untune_steps(session) %}
    {{ return(assoc.shuffle_steps(session, "set spark.sql.shuffle.partitions = 200")) }}
{% endmacro %}


{# The statement, unless the user has chosen a number of partitions. #}
{% macro shuffle_steps(session, statement) %}
    {% set is_default = session.tuned and session.tuned[0].value | string == "200" %}
    {{ return([assoc.statement_step(statement)] if is_default else []) }}
{% endmacro %}


{# A small table is one file, which one task would read. #}
{% macro spark__spread_table(table, threads) -%}
    (select /*+ repartition({{ threads }}) */ * from {{ table }})
{%- endmacro %}


{# One window over all rows would run on one executor. Here only the groups do. #}
{% macro spark__ranked(relation, coarse, fine) -%}
    {% set columns = coarse | map("first") | join(", ") -%}
    select
        unranked.*,
        rows_before + row_number() over (
            partition by {{ columns }} order by {{ fine | map("join", " ") | join(", ") }}
        ) as rank
    from {{ relation }} as unranked
    inner join (
        select
            {{ columns }},
            sum(count(*)) over (order by {{ coarse | map("join", " ") | join(", ") }}) - count(*)
                as rows_before
        from {{ relation }} as unranked
        group by {{ columns }}
    ) as groups using ({{ columns }})
{%- endmacro %}
