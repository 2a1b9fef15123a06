{# Primitives on tables. Each engine's file overrides the defaults. A schema is given as SQL. #}

{# Fails on an engine that has no file here, rather than let it run SQL that may mean otherwise. #}
{% macro check_engine() %}
    {{ return(adapter.dispatch("check_engine", "assoc")()) }}
{% endmacro %}

{% macro default__check_engine() %}
    {{ assoc.fail(
        "assoc has no SQL for the adapter " ~ adapter.type() ~ "; it has SQL for duckdb, postgres,"
        ~ " spark, databricks, snowflake, bigquery, redshift and trino."
    ) }}
{% endmacro %}


{# Whether a table can be private to a session and end with it. If not, work tables are ordinary
   tables in the run's schema. #}
{% macro has_temporary_tables() %}
    {{ return(adapter.dispatch("has_temporary_tables", "assoc")()) }}
{% endmacro %}

{% macro default__has_temporary_tables() %}
    {{ return(true) }}
{% endmacro %}


{# The statements that store a query's rows as a work table. #}
{% macro create_work_table(table, select) %}
    {{ return(adapter.dispatch("create_work_table", "assoc")(table, select)) }}
{% endmacro %}

{% macro default__create_work_table(table, select) %}
    {% if assoc.has_temporary_tables() %}
        {{ return(["create temporary table " ~ table ~ " as " ~ select]) }}
    {% endif %}
    {{ return(assoc.create_table(table, select)) }}
{% endmacro %}


{# The statements that store a query's rows as a lasting table. #}
{% macro create_table(table, select, comment=none) %}
    {{ return(adapter.dispatch("create_table", "assoc")(table, select, comment)) }}
{% endmacro %}

{% macro default__create_table(table, select, comment) %}
    {{ return(
        ["create table " ~ table ~ " as " ~ select]
        + (["comment on table " ~ table ~ " is " ~ assoc.quote_text(comment)] if comment else [])
    ) }}
{% endmacro %}


{% macro rename_table(schema, old_name, new_name) -%}
    {{ return(adapter.dispatch("rename_table", "assoc")(schema, old_name, new_name)) }}
{%- endmacro %}

{% macro default__rename_table(schema, old_name, new_name) -%}
    alter table {{ schema }}.{{ old_name }} rename to {{ new_name }}
{%- endmacro %}


{# The statements that give a table the grants of the one that it will replace. #}
{% macro copy_table_grants(earlier, new) %}
    {{ return(adapter.dispatch("copy_table_grants", "assoc")(earlier, new)) }}
{% endmacro %}

{% macro default__copy_table_grants(earlier, new) %}
    {{ return([]) }}
{% endmacro %}


{# Steps that make other runs wait to swap tables in this schema until the transaction ends. #}
{% macro lock_steps(schema) %}
    {{ return(adapter.dispatch("lock_steps", "assoc")(schema)) }}
{% endmacro %}

{% macro default__lock_steps(schema) %}
    {{ return([]) }}
{% endmacro %}


{# A statement that gives a row per column of a relation, in order, whose first two values are the
   column's name and type. It is none where the engine has none for such a relation. #}
{% macro describe_relation(relation) %}
    {{ return(adapter.dispatch("describe_relation", "assoc")(relation)) }}
{% endmacro %}

{% macro default__describe_relation(relation) %}
    {{ return(none) }}
{% endmacro %}


{# The same for a work table, which is given as SQL, and by its schema and its bare name. #}
{% macro describe_table(table, schema, name) %}
    {{ return(adapter.dispatch("describe_table", "assoc")(table, schema, name)) }}
{% endmacro %}

{% macro default__describe_table(table, schema, name) -%}
    describe {{ table }}
{%- endmacro %}


{# A query for the tables and views of a schema, a row each. #}
{% macro list_tables(schema) %}
    {{ return(adapter.dispatch("list_tables", "assoc")(schema)) }}
{% endmacro %}

{% macro default__list_tables(schema) %}
    {{ return(assoc.default__check_engine()) }}
{% endmacro %}


{# One of those rows as {table_name, table_comment}. #}
{% macro listed_table(row) %}
    {{ return(adapter.dispatch("listed_table", "assoc")(row)) }}
{% endmacro %}

{% macro default__listed_table(row) %}
    {{ return(row) }}
{% endmacro %}
