{# The tables that users get. #}

{% macro outlier_names(settings) %}
    {{ return(["broken_rule_id", "broken_rule_explanation"] if settings.get("shows_rows") else [
        "rules_held", "rules_broken", "exception_score", "fpof", "score", "rank", "explanation",
        "rule_id", "rule_text", "support", "confidence",
    ]) }}
{% endmacro %}


{# The stored rows with their ranks and scores, for a from clause. It names them table_rows, ranks. #}
{% macro ranked_rows(run) -%}
    (
        select {{ assoc.basket_row_key(run) }}, stored_rows.*
        from {{ assoc.work_table(run, "rows") }} as stored_rows
    ) as table_rows
    inner join {{ assoc.work_table(run, "ranks") }} as ranks on ranks.basket_1 = table_rows.basket_1
{%- endmacro %}


{# The id columns under their own names, or else row_number, for a select list. #}
{% macro named_ids(run) -%}
    {% for column in run.id_columns %}
    {{ "," if not loop.first }} table_rows.id_{{ loop.index }} as {{ assoc.quote_name(column.name) }}
    {% else %}
    {{ assoc.named_key(run, "table_rows") }}
    {% endfor %}
{%- endmacro %}


{# Output: the outliers table.
   Grain:  one row per source row. #}
{% macro outlier_rows(run) %}
select
    {{ assoc.named_ids(run) }},
    rules_held,
    rules_broken,
    coalesce({{ assoc.ratio("broken_sum", "totals.total") }}, 0) as exception_score,
    {{ assoc.ratio("count_sum", "totals.total * totals.itemset_count") }} as fpof,
    score,
    cast(rank as bigint) as rank,
    case
        when is_odd and count_sum = 0 then 'no frequent itemset or rule touches this row'
        when is_odd and score >= 0.5 then 'this row has few of the usual values'
        else {{ assoc.explanation(run) }}
    end as explanation
from {{ assoc.ranked_rows(run) }}
left join {{ assoc.work_table(run, "claims") }} as claims on claims.claim = ranks.claim
cross join ({{ assoc.itemset_totals(run) }}) as totals
{% endmacro %}


{# Output: the exceptions table.
   Grain:  one row per source row and rule that it breaks. #}
{% macro exception_rows(run) %}
select
    {{ assoc.named_ids(run) }},
    cast(rank as bigint) as rank,
    claims.rule_id,
    claims.rule_text,
    claims.support,
    claims.confidence,
    {{ assoc.explanation(run) }} as explanation
from {{ assoc.ranked_rows(run) }}
inner join {{ assoc.work_table(run, "broken") }} as broken
    on {{ assoc.same_holder(run, "broken", "ranks") }}
inner join {{ assoc.work_table(run, "claims") }} as claims on claims.claim = broken.claim
{% if run.settings.explain_top %}
where rank <= {{ run.settings.explain_top }}
{% endif %}
{% endmacro %}


{# Output: the id columns or else all, broken_rule_id and broken_rule_explanation, of the plainest.
   Grain:  one row per source row that breaks a rule. #}
{% macro rule_breakers(run) %}
select
    {{ assoc.named_ids(run) }},
    claims.rule_id as broken_rule_id,
    {{ assoc.explanation(run) }} as broken_rule_explanation
from {{ assoc.ranked_rows(run) }}
inner join {{ assoc.work_table(run, "claims") }} as claims on claims.claim = ranks.claim
{% endmacro %}


{# Output: what was read; the settings, of which the thresholds are null for stored rules; the
           numbers of itemsets, rules, rows, rows that break a rule, and exceptions; advice.
   Grain:  one row. #}
{% macro outlier_summary(run) %}
select
    {{ assoc.source_record(run) }},
    {{ assoc.setting_cells(run.thresholds, ["itemsets", "rules"]) }},
    {{ assoc.setting_cells(run.settings, ["outliers"]) }},
    (select count(*) from {{ run.matching.patterns }}) as itemset_count,
    (select count(*) from {{ assoc.work_table(run, "claims") }}) as rule_count,
    count(*) as row_count,
    count(claim) as breaking_row_count,
    cast(sum(rules_broken) as bigint) as exception_count,
    {{ assoc.text_literal(run.advice) }} as advice,
    {{ assoc.output_cell(run) }}
from {{ assoc.work_table(run, "ranks") }}
{% endmacro %}


{# The highest rows of an outliers table, for people to read. #}
{% macro top_outliers(outliers, ids, count) %}
select
    rank,
    {% for name in ids or ["row_number"] %}
    {{ assoc.as_text(assoc.quote_name(name)) }} as {{ assoc.quote_name(name) }},
    {% endfor %}
    score,
    rules_broken,
    explanation
from {{ outliers }} as outliers
where rank <= {{ count }} and score > 0
order by rank
{% endmacro %}
