{# The rules that a report shows. A page cannot hold millions, and the strongest alone tend to be
   variations on one group of items, so a `quota` each comes from four lists. Without one, all do.
   Input:  a rules table, and the settings that its itemsets were mined with.
   Output: those of report_segment_cells, rule_id as text, both sides, the counts and measures.
   Grain:  one row per chosen rule, strongest first. #}
{% macro report_rules(rules, settings, quota) %}
select
    {{ assoc.report_segment_cells(settings.get("by"), "rules") }}
    {{ assoc.as_text("rule_id") }} as id,
    {{ assoc.shown_items(settings, "antecedent") }} as antecedent,
    {{ assoc.shown_items(settings, "consequent") }} as consequent,
    basket_count,
    antecedent_basket_count,
    consequent_basket_count,
    total_basket_count,
    {{ "holdout_basket_count, holdout_antecedent_basket_count," if settings.get("holdout") }}
    support,
    confidence,
    lift
from {{ rules }} as rules
{% if quota %}
{% set key = assoc.id_across_segments(settings, "rule_id") %}
where {{ key }} in (
    {% for list in assoc.report_rule_lists(rules, settings.get("by"), key) %}
    {{ "union all" if not loop.first }}
    select rule_key from ({{ list }} limit {{ quota }}) as list_{{ loop.index }}
    {% endfor %}
)
{% endif %}
order by {{ assoc.rule_order() }}{{ ", segment_id" if settings.get("by") }}
{% endmacro %}


{# Ordered queries for `key` as rule_key: the strongest rules, the strongest between two items, the
   most frequent, and the best for each item or segment. #}
{% macro report_rule_lists(rules, by, key) %}
    {% set keys = "select " ~ key ~ " as rule_key from " ~ rules ~ " as listed" %}
    {% set strongest = assoc.rule_order() ~ ", rule_key" %}
    {{ return([
        keys ~ " order by " ~ strongest,
        keys ~ " where antecedent_size = 1 and consequent_size = 1 order by " ~ strongest,
        keys ~ " order by basket_count desc, confidence desc, rule_key",
        assoc.report_rules_in_turns(rules, by, key),
    ]) }}
{% endmacro %}


{# Input:  a rules table.
   Output: rule_key.
   Grain:  one row per rule with one item on the right: each such item's best, then each
           one's second best, and so on, common items first. If there are segments, they take the
           turns instead, since a large one would otherwise fill every list. #}
{% macro report_rules_in_turns(rules, by, key) %}
select rule_key
from (
    select
        {{ key }} as rule_key,
        {{ "total_basket_count" if by else "consequent_basket_count" }} as weight,
        row_number() over (
            partition by {{ "segment_id" if by else "consequent_id" }}
            order by {{ assoc.rule_order() }}
        ) as turn
    from {{ rules }} as listed
    where consequent_size = 1
) as turns
order by turn, weight desc, rule_key
{% endmacro %}


{# Output: row_count.
   Grain:  one row. #}
{% macro report_row_count(relation) %}
select count(*) as row_count from {{ relation }} as counted
{% endmacro %}
