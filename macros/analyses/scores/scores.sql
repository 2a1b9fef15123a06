{# Recount the rules run.stored.rules, whose itemsets are run.stored.itemsets, on run.source.
   Result: {rules, run}, the queries for the scored rules and for their summary. #}
{% macro start_score(run, answers) %}
    {% do run.update({"recounted": run.stored.itemsets, "prefix": "new"}) %}
    {{ return(assoc.call_phases(run, [
        assoc.adopt_stored, assoc.describe_source, assoc.meet_stored_items, assoc.start_recount
    ], assoc.finish_score)) }}
{% endmacro %}


{% macro finish_score(run, answers) %}
    {% set counts = assoc.kept_table(run, "recounts", run.result) %}
    {% set scored = assoc.scored_rules(run.stored.rules, counts.table, run.settings.stored_by) %}
    {{ return(assoc.finish_with(run, {
        "rules": scored, "run": assoc.score_summary(run, "(" ~ scored ~ ")"),
    }, counts.steps)) }}
{% endmacro %}


{# A rule has vanished if no basket holds it. Otherwise its confidence says how it has changed.
   Output: the rule and its stored count and measures; the same with new_, and change.
   Grain:  one row per rule. #}
{% macro scored_rules(rules, recounts, by) %}
{% set settings = {"by": by} %}
select
    recounted.*,
    case
        when new_basket_count = 0 then 'vanished'
        when new_confidence > confidence then 'strengthened'
        when new_confidence < confidence then 'weakened'
        else 'unchanged'
    end as change
from (
    select
        {% for name in assoc.segment_names(by) + [
            "rule_id", "rule_text", "antecedent", "consequent",
            "basket_count", "support", "confidence", "lift"
        ] %}
        rules.{{ name }},
        {% endfor %}
        {{ assoc.recounted_measures("new") }}
    from {{ rules }} as rules
    {% for alias, id in {
        "antecedent": "rules.antecedent_id",
        "consequent": "rules.consequent_id",
        "both_sides": assoc.bit_xor("rules.antecedent_id", "rules.consequent_id"),
    }.items() %}
    inner join {{ recounts }} as {{ alias }}_counts
        on {{ alias }}_counts.itemset_id = {{ id }}
        {{ assoc.and_segment(settings, alias ~ "_counts", "rules") }}
    {% endfor %}
) as recounted
{% endmacro %}


{# A rule's counts and measures on other baskets, for a select list.
   Input: the relations both_sides_counts, antecedent_counts and consequent_counts. #}
{% macro recounted_measures(prefix) -%}
    {% set counts = assoc.recounts(prefix) %}
    {% for name in assoc.rule_counts() %}
    {{ counts[loop.index0] }} as {{ prefix }}_{{ name }},
    {% endfor %}
    {{ assoc.support(counts[0], counts[3]) }} as {{ prefix }}_support,
    {{ assoc.confidence(counts[0], counts[1]) }} as {{ prefix }}_confidence,
    {{ assoc.lift(*counts) }} as {{ prefix }}_lift
{%- endmacro %}


{% macro recounts(prefix) %}
    {{ return([
        "both_sides_counts." ~ prefix ~ "_basket_count",
        "antecedent_counts." ~ prefix ~ "_basket_count",
        "consequent_counts." ~ prefix ~ "_basket_count",
        "both_sides_counts." ~ prefix ~ "_total_basket_count",
    ]) }}
{% endmacro %}


{# Output: what was read, how many rules changed in each way, and advice.
   Grain:  one row. #}
{% macro score_summary(run, scored) %}
select
    {{ assoc.source_record(run) }},
    count(*) as rule_count
    {% for change in ("strengthened", "weakened", "unchanged", "vanished") %},
    count(case when change = '{{ change }}' then 1 end) as {{ change }}
    {% endfor %},
    {{ assoc.text_literal(run.mismatch) }} as advice,
    {{ assoc.output_cell(run) }}
from {{ scored }} as scored
{% endmacro %}


{# The rules whose confidence moved in the most baskets, for people to read. #}
{% macro largest_changes(scored, count) %}
select change, basket_count, new_basket_count, confidence, new_confidence, rule_text
from {{ scored }} as scored
order by
    abs(coalesce(new_confidence, 0) - confidence) * sqrt(basket_count + new_basket_count) desc,
    rule_id
limit {{ count }}
{% endmacro %}
