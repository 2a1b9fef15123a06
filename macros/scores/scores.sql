{# Recount the rules run.stored.rules, whose itemsets are run.stored.itemsets, on run.source.
   Result: {rules, run}, the queries for the scored rules and for what was read. #}
{% macro start_score(run, answers) %}
    {{ return(assoc.continue_with(
        assoc.recount_stored, assoc.describe_steps(run, run.stored.itemsets)
    )) }}
{% endmacro %}


{% macro recount_stored(run, answers) %}
    {% set names = assoc.described_columns(answers.columns) | map(attribute="name") | list %}
    {% set by = assoc.settings_in_columns(names).by %}
    {% if (run.settings.by or by or []) | length != (by or []) | length %}
        {{ return(assoc.refuse(
            "`by` must name the segments that the rules were mined by; leave it out."
        )) }}
    {% endif %}
    {% do run.settings.update({"by": run.settings.by or by}) %}
    {% do run.update({"recounted": run.stored.itemsets, "prefix": "new", "stored_by": by}) %}
    {{ return(assoc.call_phases(
        run, [assoc.describe_source, assoc.start_recount], assoc.finish_score
    )) }}
{% endmacro %}


{% macro finish_score(run, answers) %}
    {% set counts = assoc.kept_table(run, "recounts", run.result) %}
    {{ return(assoc.finish_with(run, {
        "rules": assoc.scored_rules(run.stored.rules, counts.table, run.stored_by),
        "run": "select " ~ assoc.source_record(run),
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


{# Output: the columns of `record`, and how many rules changed in each way.
   Grain:  one row. #}
{% macro score_summary(record, scored) %}
select *
from {{ record }} as run_record
cross join (
    select
        count(*) as rule_count
        {% for change in ("strengthened", "weakened", "unchanged", "vanished") %},
        count(case when change = '{{ change }}' then 1 end) as {{ change }}
        {% endfor %}
    from {{ scored }} as scored
) as changes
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
