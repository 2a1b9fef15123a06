{# Input:  an outliers table, and the names of its id columns.
   Output: id_values, place (the rank), rules_held, rules_broken, score, explanation.
   Grain:  one row for each of the `count` oddest rows, oddest first. #}
{% macro report_outliers(outliers, ids, count) %}
select
    {{ assoc.report_texts(ids, "outliers") }} as id_values,
    outliers.rank as place,
    rules_held,
    rules_broken,
    score,
    explanation
from {{ outliers }} as outliers
where outliers.rank <= {{ count }}
order by outliers.rank
{% endmacro %}


{# Input:  an outliers table.
   Output: row_count, breaking_count (of rows that break a rule).
   Grain:  one row. #}
{% macro report_outlier_counts(outliers) %}
select count(*) as row_count, count(case when rules_broken > 0 then 1 end) as breaking_count
from {{ outliers }} as outliers
{% endmacro %}


{# Input:  an exceptions table.
   Output: place (the row's rank), explanation.
   Grain:  one row per rule broken by one of the `count` oddest rows: its `each` surest. #}
{% macro report_exceptions(exceptions, count, each) %}
select place, explanation
from (
    select
        broken.rank as place,
        coalesce(explanation, rule_text) as explanation,
        row_number() over (
            partition by broken.rank order by confidence desc, support desc, rule_id
        ) as turn
    from {{ exceptions }} as broken
    where broken.rank <= {{ count }}
) as turns
where turn <= {{ each }}
order by place, turn
{% endmacro %}


{# Input:  an outliers table, and the names of its id columns. Those of format 1 have no reason.
   Output: reason, row_count (of all rows with it), id_values, explanation.
   Grain:  one row for each of a reason's `each` oddest rows, among the `count` first reasons. #}
{% macro report_outlier_reasons(outliers, ids, has_reasons, count, each) %}
{% set reason = "reason" if has_reasons else "explanation" %}
select reason, row_count, id_values, explanation
from (
    select turns.*, dense_rank() over (order by first_place) as reason_place
    from (
        select
            {{ reason }} as reason,
            {{ assoc.report_texts(ids, "outliers") }} as id_values,
            explanation,
            count(*) over (partition by {{ reason }}) as row_count,
            min(outliers.rank) over (partition by {{ reason }}) as first_place,
            row_number() over (partition by {{ reason }} order by outliers.rank) as turn
        from {{ outliers }} as outliers
        where {{ reason }} is not null
    ) as turns
    where turn <= {{ each }}
) as placed
where reason_place <= {{ count }}
order by reason_place, turn
{% endmacro %}
