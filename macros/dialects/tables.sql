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
