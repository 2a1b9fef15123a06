{# tails_spark.sql has not been checked against Databricks' reference, so Databricks takes the
   portable steps of tails.sql. #}
{% macro databricks__basket_steps(stage) %}
    {{ return(assoc.default__basket_steps(stage)) }}
{% endmacro %}


{% macro databricks__whole_baskets(stage) %}
    {{ return(assoc.default__whole_baskets(stage)) }}
{% endmacro %}


{% macro databricks__tail_lengths(stage) %}
    {{ return(assoc.default__tail_lengths(stage)) }}
{% endmacro %}


{% macro databricks__pair_occurrences(stage) %}
    {{ return(assoc.default__pair_occurrences(stage)) }}
{% endmacro %}


{% macro databricks__pair_counts(stage, slices) %}
    {{ return(assoc.default__pair_counts(stage, slices)) }}
{% endmacro %}


{# Redshift cannot gather arrays, which tails_postgres.sql relies on. #}
{% macro redshift__basket_steps(stage) %}
    {{ return(assoc.default__basket_steps(stage)) }}
{% endmacro %}


{% macro redshift__whole_baskets(stage) %}
    {{ return(assoc.default__whole_baskets(stage)) }}
{% endmacro %}


{% macro redshift__tail_lengths(stage) %}
    {{ return(assoc.default__tail_lengths(stage)) }}
{% endmacro %}


{% macro redshift__tail_steps(stage) %}
    {{ return(assoc.default__tail_steps(stage)) }}
{% endmacro %}


{% macro redshift__pair_occurrences(stage) %}
    {{ return(assoc.default__pair_occurrences(stage)) }}
{% endmacro %}


{% macro redshift__pair_counts(stage, slices) %}
    {{ return(assoc.default__pair_counts(stage, slices)) }}
{% endmacro %}
