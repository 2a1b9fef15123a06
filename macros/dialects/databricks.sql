{# Databricks. Whatever is not here comes from spark.sql. Never run on the service: see
   docs/dialects.md. #}

{# Unity Catalog has no managed Parquet tables, so the format is left to it. #}
{% macro databricks__create_table(table, select, comment) %}
    {{ return([
        "create table " ~ table
        ~ (" comment " ~ assoc.quote_text(comment) if comment else "") ~ " as " ~ select
    ]) }}
{% endmacro %}


{# SQL warehouses refuse Spark's settings, so none of Spark's tuning applies. #}
{% macro databricks__tune_steps(run) %}
    {{ return([]) }}
{% endmacro %}


{% macro databricks__resize_steps(run, rows) %}
    {{ return([]) }}
{% endmacro %}


{% macro databricks__untune_steps(run) %}
    {{ return([]) }}
{% endmacro %}


{# Spark's hint needs the number of cores, which only its tuning reads. #}
{% macro databricks__spread(run, table) -%}
    {{ table }}
{%- endmacro %}


{# Spark's SQL for the other shapes has not been checked against Databricks' reference. #}
{% macro databricks__check_shapes() %}
    {{ return(assoc.default__check_shapes()) }}
{% endmacro %}


{# Nor has spark_tails.sql, so Databricks takes the portable steps of baskets/tails.sql. #}
{% macro databricks__basket_steps(run) %}
    {{ return(assoc.default__basket_steps(run)) }}
{% endmacro %}


{% macro databricks__coded_basket_count(run) %}
    {{ return(assoc.default__coded_basket_count(run)) }}
{% endmacro %}


{% macro databricks__tail_lengths(run) %}
    {{ return(assoc.default__tail_lengths(run)) }}
{% endmacro %}


{% macro databricks__tail_steps(run) %}
    {{ return(assoc.default__tail_steps(run)) }}
{% endmacro %}


{% macro databricks__pair_occurrences(run) %}
    {{ return(assoc.default__pair_occurrences(run)) }}
{% endmacro %}


{% macro databricks__pair_counts(run, slices) %}
    {{ return(assoc.default__pair_counts(run, slices)) }}
{% endmacro %}
