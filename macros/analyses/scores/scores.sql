{# Recount stored rules on a source. Its tables are rules, with their new counts, and run. #}
{% macro score_stage() %}
    {{ return(assoc.analysis_stage(assoc.open_for_score)) }}
{% endmacro %}


{% macro open_for_score(stage) %}
    {{ return(assoc.open_source(stage, assoc.recount_stored_itemsets)) }}
{% endmacro %}


{% macro recount_stored_itemsets(stage, opened) %}
    {% do stage.update({"opened": opened}) %}
    {{ return(assoc.call_stage(assoc.recount_stage, {
        "lines": opened.lines, "itemsets": stage.stored.itemsets, "prefix": "new"
    }, assoc.finish_score)) }}
{% endmacro %}


{% macro finish_score(stage, recounted) %}
    {% set scored, opened = assoc.work_table(stage, "scored"), stage.opened %}
    {% set steps = assoc.create_steps(stage, "recounts", recounted.itemsets)
        + assoc.create_steps(stage, "scored", assoc.scored_rules(
            stage.stored.rules, assoc.work_table(stage, "recounts"), stage.settings.stored_by
        )) %}
    {{ return(assoc.finish_with({"tables": {
        "rules": "select * from " ~ scored,
        "run": assoc.score_summary(dict(opened, lines=recounted.lines), scored, stage.output),
    }}, steps)) }}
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


{# Output: what was read, how many rules changed in each way, and advice.
   Grain:  one row. #}
{% macro score_summary(opened, scored, output) %}
select
    {{ assoc.source_record(opened) }},
    count(*) as rule_count
    {% for change in ("strengthened", "weakened", "unchanged", "vanished") %},
    count(case when change = '{{ change }}' then 1 end) as {{ change }}
    {% endfor %},
    {{ assoc.text_literal(opened.mismatch) }} as advice,
    {{ assoc.output_cell(output) }}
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
