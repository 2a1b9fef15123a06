{# PostgreSQL 14 and later. #}

{% macro postgres__check_engine() %}{% endmacro %}


{% macro postgres__bit_xor(left, right) -%}
    (({{ left }}) # ({{ right }}))
{%- endmacro %}


{# PostgreSQL counts the bits of bit strings, but not of integers. #}
{% macro postgres__popcount(word) -%}
    bit_count(cast({{ word }} as bit(64)))
{%- endmacro %}


{% macro postgres__hex_to_int(digits) -%}
    cast(cast('x' || lpad({{ digits }}, 16, '0') as bit(64)) as bigint)
{%- endmacro %}


{% macro postgres__spread_hash(columns) -%}
    (hash_record(row({{ columns }})) & 2147483647)
{%- endmacro %}


{# An escape string reads the same whatever standard_conforming_strings is. #}
{% macro postgres__quote_text(text) -%}
    E'{{ text | replace("\\", "\\\\") | replace("'", "''") }}'
{%- endmacro %}


{% macro postgres__as_double(value) -%}
    cast({{ value }} as double precision)
{%- endmacro %}


{% macro postgres__bytewise(text) -%}
    ({{ text }} collate "C")
{%- endmacro %}


{% macro postgres__is_nan(number) -%}
    {{ number }} = 'NaN'
{%- endmacro %}


{% macro postgres__md5_hex(text) -%}
    md5(convert_to({{ text }}, 'UTF8'))
{%- endmacro %}


{# A subscript keeps the precision and scale of a numeric, which unnest would lose. #}
{% macro postgres__sorted_array(values) -%}
    array(
        select (array[{{ values }}])[place] as member
        from unnest(array[{{ values }}]) with ordinality as places (unnested, place)
        order by member
    )
{%- endmacro %}


{# Without the cast, true would read as t. #}
{% macro postgres__joined_text(array, separator) -%}
    array_to_string(cast({{ array }} as text[]), {{ separator }})
{%- endmacro %}


{# Nothing gathers statistics on a temporary table unasked, and without them joins go astray. #}
{% macro postgres__create_work_table(table, select) %}
    {{ return(assoc.default__create_work_table(table, select) + ["analyze " ~ table]) }}
{% endmacro %}


{# Enums and domains have names of the user's choosing, so they go by what they hold. #}
{% macro postgres__describe_table(table, schema, name) %}
select
    attname as column_name,
    case
        when typcategory in ('S', 'E') then 'text'
        when typtype = 'd' then format_type(typbasetype, typtypmod)
        else format_type(atttypid, atttypmod)
    end as column_type
from pg_attribute
inner join pg_type on pg_type.oid = atttypid
where attnum > 0 and attrelid = cast('{{ table }}' as regclass)
order by attnum
{% endmacro %}


{# The name's last part is the schema. A part before it can only be this database. #}
{% macro namespace_id(schema) -%}
    (select oid from pg_namespace where nspname = (
        select parts[cardinality(parts)] from parse_ident({{ assoc.quote_text(schema) }}) as parts
    ))
{%- endmacro %}


{% macro postgres__list_tables(schema) %}
select relname as table_name, obj_description(oid, 'pg_class') as table_comment
from pg_class
where relnamespace = {{ assoc.namespace_id(schema) }} and relkind not in ('i', 'I')
{% endmacro %}


{% macro postgres__lock_steps(schema) %}
    {% set key = "hashtext('assoc'), hashoid(" ~ assoc.namespace_id(schema) ~ ")" %}
    {{ return([assoc.statement_step("select pg_advisory_xact_lock(" ~ key ~ ")")]) }}
{% endmacro %}


{# The default 4 MB of work_mem sends every aggregate to disk, and compiling our wide expressions
   takes longer than running them. A nested loop that rests on too low an estimate is ruinous,
   and the loops that we want are lateral joins, which stay. The connection check stops the query of
   a killed client, but not every system has it. Settings that someone has chosen are left alone. #}
{% macro postgres__tune_steps() %}
    {{ return([assoc.read_step("tuned",
        "select name, set_config(name, wanted, false) from pg_settings inner join (values"
        ~ " ('work_mem', '256MB'), ('jit', 'off'), ('default_statistics_target', '10'),"
        ~ " ('enable_mergejoin', 'off'), ('enable_nestloop', 'off'),"
        ~ " ('client_connection_check_interval',"
        ~ " case when version() like '%linux%' then '1s' else '0' end)"
        ~ ") as ours (name, wanted) using (name) where source = 'default'"
    )]) }}
{% endmacro %}


{# Without statistics, the query for rules nests its loops and takes minutes on a few rows. #}
{% macro postgres__statistics_steps(table) %}
    {{ return([assoc.statement_step("analyze " ~ table)]) }}
{% endmacro %}


{% macro postgres__untune_steps(session) %}
    {% set steps = [] %}
    {% for setting in session.tuned %}
        {% do steps.append(assoc.statement_step("reset " ~ setting.name)) %}
    {% endfor %}
    {{ return(steps) }}
{% endmacro %}


{# The planner does not merge a query that has an offset into the one around it. #}
{% macro postgres__joined_first(select) -%}
    ({{ select }} offset 0)
{%- endmacro %}


{# If the sample behind its statistics has no such row, the planner expects one and nests its
   loops. Queries of stored results run without the settings above, so this hides the test. #}
{% macro postgres__rare_condition(condition) -%}
    coalesce({{ condition }}, false)
{%- endmacro %}
