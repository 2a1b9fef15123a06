{# 1 + r(0) + r(0) r(1) + ..., with `terms` such products. `ratio` is r, an expression of `step`
   that is above 0 and at most 1. #}
{% macro series(terms, ratio) -%}
    {{ return(adapter.dispatch("series", "assoc")(terms, ratio)) }}
{%- endmacro %}

{% macro default__series(terms, ratio) -%}
    {{ assoc.fail(
        "On " ~ adapter.type() ~ " assoc has no fisher_p, and so no `alpha`; leave them out, and"
        ~ " name the other `measures` one by one."
    ) }}
{%- endmacro %}


{% macro duckdb__series(terms, ratio) -%}
    list_reduce(
        list_transform(range({{ terms }} - 1, -1, -1), lambda step: {{ ratio }}),
        lambda so_far, factor: 1 + factor * so_far,
        cast(1 as double)
    )
{%- endmacro %}


{% macro postgres__series(terms, ratio) -%}
    (
        select 1 + coalesce(sum(exp(greatest(log_term, -700))), 0)
        from (
            select sum(ln({{ ratio }})) over (order by step) as log_term
            from generate_series(0, {{ terms }} - 1) as steps (step)
        ) as log_terms
    )
{%- endmacro %}


{# Redshift would otherwise inherit PostgreSQL's version, which it cannot run. #}
{% macro redshift__series(terms, ratio) -%}
    {{ assoc.default__series(terms, ratio) }}
{%- endmacro %}


{# A sequence cannot be empty, so it starts one step early and skips that. #}
{% macro spark__series(terms, ratio) -%}
    aggregate(
        slice(sequence({{ terms }}, 0, -1), 2, cast({{ terms }} as int)),
        cast(1 as double),
        (so_far, step) -> 1 + {{ ratio }} * so_far
    )
{%- endmacro %}


{# Spark's version has not been checked against Databricks' reference. #}
{% macro databricks__series(terms, ratio) -%}
    {{ assoc.default__series(terms, ratio) }}
{%- endmacro %}
