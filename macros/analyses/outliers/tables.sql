{# The tables that users get. #}

{% macro outlier_names(settings) %}
    {{ return(["broken_rule_id", "broken_rule_explanation"] if settings.get("shows_rows") else [
        "rules_held", "rules_broken", "exception_score", "fpof", "score", "rank", "explanation",
        "reason", "rule_id", "rule_text", "support", "confidence",
    ]) }}
{% endmacro %}


{# The stored rows as table_rows, joined to their scores as ranks, for a from clause. #}
{% macro ranked_rows(stage) -%}
    (
        select {{ stage.opened.reading.table.row_key }}, stored_rows.*
            {{ assoc.found_items(stage) }}
        from {{ stage.opened.reading.table.rows }} as stored_rows
    ) as table_rows
    inner join {{ assoc.work_table(stage, "ranks") }} as ranks
        on ranks.basket_1 = table_rows.basket_1
{%- endmacro %}


{# The id columns under their own names, or else row_number, for a select list. #}
{% macro named_ids(stage, number="basket_1") -%}
    {% for column in assoc.id_columns(stage) %}
    {{ "," if not loop.first }}
    table_rows.id_{{ loop.index }} as {{ assoc.quote_name(column.name) }}
    {% else %}
    table_rows.{{ number }} as {{ assoc.quote_name("row_number") }}
    {% endfor %}
{%- endmacro %}


{# Output: the outliers table.
   Grain:  one row per source row. #}
{% macro outlier_rows(stage) %}
{% set oddity %}
    case
        when not has_items then 'this row has no values'
        when is_odd and count_sum = 0 then 'no frequent itemset or rule touches this row'
        when {{ assoc.has_unusual_values(stage) }} then 'this row has few of the usual values'
    end
{% endset %}
select
    {{ assoc.named_ids(stage) }},
    rules_held,
    rules_broken,
    coalesce({{ assoc.ratio("broken_sum", "totals.total") }}, 0) as exception_score,
    {{ assoc.ratio("count_sum", "totals.total * totals.itemset_count") }} as fpof,
    score,
    cast(rank as bigint) as rank,
    coalesce(
        {{ oddity }} {{ "|| coalesce(rarest, '')" if assoc.is_budgeted(stage) }},
        {{ assoc.explanation(stage) }}
    ) as explanation,
    coalesce({{ oddity }}, claim) as reason
from {{ assoc.ranked_rows(stage) }}
{% if assoc.is_budgeted(stage) %}
left join ({{ assoc.rarest_values(stage) }}) as rarest_values
    on rarest_values.basket_1 = ranks.basket_1
{% endif %}
left join {{ assoc.work_table(stage, "numbered_rules") }} as numbered_rules
    on numbered_rules.rule_number = ranks.rule_number
cross join ({{ assoc.itemset_totals(stage) }}) as totals
{% endmacro %}


{% macro is_explained(stage) %}
    {{ return("rank <= " ~ stage.settings.explain_top if stage.settings.explain_top else "true") }}
{% endmacro %}


{# Text is costly, so rows that would get the same explanations share those of the first of them.
   Output: the exceptions table.
   Grain:  one row per source row and rule that it breaks. #}
{% macro exception_rows(stage) %}
{% set alike -%}
    {{ assoc.group_key(stage.index, "ranks.") }}
    {% for place in stage.places %}, found_{{ place }}{% endfor %}
{%- endset %}
with breakers as (
    select
        ranks.basket_1 as stored_row,
        {{ assoc.numbered("table_rows.id_#, ", assoc.id_columns(stage) | length, "") }}
        {{ alike }},
        cast(rank as bigint) as rank,
        min(rank) over (partition by {{ alike }}) as first_rank
    from {{ assoc.ranked_rows(stage) }}
    where rule_number is not null and {{ assoc.is_explained(stage) }}
)
select
    {{ assoc.named_ids(stage, "stored_row") }},
    rank, rule_id, rule_text, support, confidence, explanation
from (
    select
        first_rank, rule_id, rule_text, support, confidence,
        {{ assoc.explanation(stage) }} as explanation
    from {{ stage.matched.broken }} as broken
    inner join breakers
        on {{ assoc.same_group(stage.index, "breakers", "broken") }} and rank = first_rank
    inner join {{ assoc.work_table(stage, "numbered_rules") }} as numbered_rules
        on numbered_rules.rule_number = broken.rule_number
) as explained
inner join breakers as table_rows on table_rows.first_rank = explained.first_rank
{% endmacro %}


{# Output: the id columns or else all, broken_rule_id and broken_rule_explanation, of the plainest.
   Grain:  one row per source row that breaks a rule. #}
{% macro rule_breakers(stage) %}
select
    {{ assoc.named_ids(stage) }},
    numbered_rules.rule_id as broken_rule_id,
    {{ assoc.explanation(stage) }} as broken_rule_explanation
from {{ assoc.ranked_rows(stage) }}
inner join {{ assoc.work_table(stage, "numbered_rules") }} as numbered_rules
    on numbered_rules.rule_number = ranks.rule_number
{% endmacro %}


{# Output: what was read; the settings, of which the thresholds are null for stored rules; the
           numbers of itemsets, rules, rows, rows that break a rule, and exceptions; advice.
   Grain:  one row. #}
{% macro outlier_summary(stage, advice) %}
select
    {{ assoc.source_record(dict(stage.opened, lines=stage.index.lines)) }},
    {{ assoc.setting_cells(
        assoc.with_thresholds(stage.opened.settings, stage.mined.search) if stage.mined
        else {"max_size": none, "min_confidence": none}, ["itemsets", "rules"]
    ) }},
    {{ assoc.setting_cells(stage.settings, ["outliers"]) }},
    (select count(*) from {{ stage.index.patterns }}) as itemset_count,
    (select count(*) from {{ assoc.work_table(stage, "numbered_rules") }}) as rule_count,
    count(*) as row_count,
    count(rule_number) as breaking_row_count,
    cast(sum(rules_broken) as bigint) as exception_count,
    {{ assoc.text_literal(advice) }} as advice,
    {{ assoc.output_cell(stage.output) }}
from {{ assoc.work_table(stage, "ranks") }}
{% endmacro %}


{# The main reasons of an outliers table, for people to read.
   Output: place (the best rank with the reason), row_count (of the reason), the id columns as
           id_1 ... id_k, score, explanation.
   Grain:  one row for each of the `each` highest rows of the `count` first reasons, in order. #}
{% macro top_outliers(outliers, ids, count, each) %}
with turns as (
    select
        {% for name in ids or ["row_number"] %}
        {{ assoc.as_text(assoc.quote_name(name)) }} as id_{{ loop.index }},
        {% endfor %}
        score,
        explanation,
        min(rank) over (partition by reason) as place,
        count(*) over (partition by reason) as row_count,
        row_number() over (partition by reason order by rank) as turn
    from {{ outliers }} as outliers
    where reason is not null
)
select
    place, row_count, {{ assoc.numbered("id_#", (ids or ["row_number"]) | length) }},
    score, explanation
from (
    select turns.*, dense_rank() over (order by place) as reason_number
    from turns
    where turn <= {{ each }}
) as examples
where reason_number <= {{ count }}
order by place, turn
{% endmacro %}
