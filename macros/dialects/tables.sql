{# Primitives on tables. Each engine's file overrides the defaults. #}

{% macro work_table_name(workspace, name) %}
    {{ return(adapter.dispatch("work_table_name", "assoc")(workspace, name)) }}
{% endmacro %}

{% macro default__work_table_name(workspace, name) %}
    {{ return("assoc_work_" ~ workspace.token ~ "_" ~ name) }}
{% endmacro %}


{# The statements that store a query's rows as a work table. #}
{% macro create_work_table(workspace, table, select) %}
    {{ return(adapter.dispatch("create_work_table", "assoc")(workspace, table, select)) }}
{% endmacro %}

{% macro default__create_work_table(workspace, table, select) %}
    {{ return(["create temporary table " ~ table ~ " as " ~ select]) }}
{% endmacro %}


{# Steps that answer "columns" with a relation's column_name and column_type, in order. #}
{% macro describe_steps(run, relation) %}
    {{ return(adapter.dispatch("describe_steps", "assoc")(run, relation)) }}
{% endmacro %}


{# A work table whose rows each lead to much work, to be shared out among all workers. #}
{% macro spread(run, table) -%}
    {{ return(adapter.dispatch("spread", "assoc")(run, table)) }}
{%- endmacro %}

{% macro default__spread(run, table) -%}
    {{ table }}
{%- endmacro %}


{# The same, as the side that streams through a chain of joins, which multiply its rows. #}
{% macro streamed(run, table) -%}
    {{ return(adapter.dispatch("streamed", "assoc")(run, table)) }}
{%- endmacro %}

{% macro default__streamed(run, table) -%}
    {{ assoc.spread(run, table) }}
{%- endmacro %}
