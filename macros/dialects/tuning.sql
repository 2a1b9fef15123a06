{# Primitives that change speed, never results. Each engine's file overrides the defaults. #}

{# Steps that open a run. They may answer "engine" with one row of threads and memory_bytes, and
   "tuned" with whatever the engine's other steps here need to know. #}
{% macro tune_steps() %}
    {{ return(adapter.dispatch("tune_steps", "assoc")()) }}
{% endmacro %}

{% macro default__tune_steps() %}
    {{ return([]) }}
{% endmacro %}


{# Steps that fit the engine to statements that handle about this many rows. #}
{% macro partition_steps(session, rows) %}
    {{ return(adapter.dispatch("partition_steps", "assoc")(session, rows)) }}
{% endmacro %}

{% macro default__partition_steps(session, rows) %}
    {{ return([]) }}
{% endmacro %}


{# Steps that undo every setting made here, since the connection may be the user's. #}
{% macro untune_steps(session) %}
    {{ return(adapter.dispatch("untune_steps", "assoc")(session)) }}
{% endmacro %}

{% macro default__untune_steps(session) %}
    {{ return([]) }}
{% endmacro %}


{# Steps that tell the planner what a new lasting table holds. #}
{% macro statistics_steps(table) %}
    {{ return(adapter.dispatch("statistics_steps", "assoc")(table)) }}
{% endmacro %}

{% macro default__statistics_steps(table) %}
    {{ return([]) }}
{% endmacro %}


{# Steps whose joins are best run as written: the first table streams past the others. #}
{% macro as_written(steps) %}
    {{ return(adapter.dispatch("as_written", "assoc")(steps)) }}
{% endmacro %}

{% macro default__as_written(steps) %}
    {{ return(steps) }}
{% endmacro %}


{# A work table whose rows each lead to much work, to be shared out among all workers. #}
{% macro spread_table(table, threads) -%}
    {{ return(adapter.dispatch("spread_table", "assoc")(table, threads)) }}
{%- endmacro %}

{% macro default__spread_table(table, threads) -%}
    {{ table }}
{%- endmacro %}


{# A relation whose rows will multiply, and which should therefore stream through its joins. `key`
   is a column of evenly spread, non-negative integers. #}
{% macro streamed(relation, key) -%}
    {{ return(adapter.dispatch("streamed", "assoc")(relation, key)) }}
{%- endmacro %}

{% macro default__streamed(relation, key) -%}
    {{ relation }}
{%- endmacro %}


{# A relation's rows with their `rank`, from 1, in the order of two lists of (column, direction).
   The columns of the first are never null, and many rows may agree in them. #}
{% macro ranked(relation, coarse, fine) -%}
    {{ return(adapter.dispatch("ranked", "assoc")(relation, coarse, fine)) }}
{%- endmacro %}

{% macro default__ranked(relation, coarse, fine) -%}
    select
        unranked.*,
        row_number() over (order by {{ (coarse + fine) | map("join", " ") | join(", ") }}) as rank
    from {{ relation }} as unranked
{%- endmacro %}


{# A query, for a from clause, whose join must come before those around it. Where as_written holds
   the order, or the planner finds it, this is just the query. #}
{% macro joined_first(select) -%}
    {{ return(adapter.dispatch("joined_first", "assoc")(select)) }}
{%- endmacro %}

{% macro default__joined_first(select) -%}
    ({{ select }})
{%- endmacro %}


{# A condition that only a tiny share of a table's rows may meet, before those are joined. #}
{% macro rare_condition(condition) -%}
    {{ return(adapter.dispatch("rare_condition", "assoc")(condition)) }}
{%- endmacro %}

{% macro default__rare_condition(condition) -%}
    {{ condition }}
{%- endmacro %}


{# An inner join to the rows of a table that meet a condition, and whose integer `column` is from
   `low` to just below `high`. #}
{% macro range_join(table, alias, condition, column, low, high) -%}
    {{ return(
        adapter.dispatch("range_join", "assoc")(table, alias, condition, column, low, high)
    ) }}
{%- endmacro %}

{% macro default__range_join(table, alias, condition, column, low, high) -%}
    inner join {{ table }} as {{ alias }}
        on {{ condition }} and {{ alias }}.{{ column }} >= {{ low }}
        and {{ alias }}.{{ column }} < {{ high }}
{%- endmacro %}

{# A hash join would try every row that meets the condition, however short the range is. #}
{% macro duckdb__range_join(table, alias, condition, column, low, high) -%}
    cross join unnest(range({{ low }}, {{ high }})) as numbers (number)
    inner join {{ table }} as {{ alias }}
        on {{ condition }} and {{ alias }}.{{ column }} = numbers.number
{%- endmacro %}
