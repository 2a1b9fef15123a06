{# The commonest items. With segments, an item counts only in those where it is frequent.
   Input:  an itemsets table.
   Output: items (an array of one), basket_count.
   Grain:  one row per item, commonest first, at most `count` of them. #}
{% macro report_items(itemsets, settings, count) %}
{% set items = assoc.shown_items(settings, "items") %}
select {{ items }} as items, basket_count
from (
    select itemset_id, {{ items }}, cast(sum(basket_count) as bigint) as basket_count
    from {{ itemsets }} as itemsets
    where set_size = 1
    group by itemset_id, {{ items }}
) as totals
order by basket_count desc, itemset_id
limit {{ count }}
{% endmacro %}


{# Input:  an itemsets table with segments.
   Output: segment (its id as text), items (an array of one), basket_count.
   Grain:  one row per item among the `count` commonest of each of the largest segments. #}
{% macro report_segment_items(itemsets, settings, segment_count, count) %}
{% set by = settings.by %}
select {{ assoc.as_text("segment_id") }} as segment, items, basket_count
from (
    select
        segment_id,
        {{ assoc.shown_items(settings, "items") }} as items,
        basket_count,
        row_number() over (partition by segment_id order by basket_count desc, itemset_id) as place
    from {{ itemsets }} as itemsets
    where {{ assoc.rare_condition("set_size = 1") }} and segment_id in (
        select segment_id
        from ({{ assoc.report_largest_segments(itemsets, by, segment_count) }}) as largest
    )
) as placed
where place <= {{ count }}
order by segment_id, place
{% endmacro %}


{# Output: rule_key, item, side (0 on the left, 1 on the right), rule_size, merit.
   Grain:  one row per rule and item of it. #}
{% macro report_rule_members(rules, settings) %}
{% for side in ("antecedent", "consequent") %}
{% set sides %}
    (
        select
            {{ assoc.id_across_segments(settings, "rule_id") }} as rule_key,
            {{ loop.index0 }} as side,
            antecedent_size + consequent_size as rule_size,
            {{ "coalesce(surprise, confidence)" if settings.is_adjusted else "lift" }} as merit,
            {{ assoc.shown_items(settings, side) }} as side_items
        from {{ rules }} as rules
    )
{% endset %}
{{ "union all" if not loop.first }}
{{ assoc.exploded(sides, ["rule_key", "side", "rule_size", "merit"], "side_items", "item") }}
{% endfor %}
{% endmacro %}


{# Each item's best rules on either side, shortest first, so that every item has its answer.
   Output: those of report_chosen_rules. #}
{% macro report_item_rules(rules, settings, each) %}
    {% set keys %}
    select rule_key
    from (
        select
            rule_key,
            row_number() over (partition by item, side order by rule_size, merit desc, rule_key)
                as turn
        from ({{ assoc.report_rule_members(rules, settings) }}) as members
    ) as turns
    where turn <= {{ each }}
    {% endset %}
    {{ return(assoc.report_chosen_rules(rules, settings, keys)) }}
{% endmacro %}


{# Output: item_name, rule_count.
   Grain:  one row per item that is in a rule. #}
{% macro report_item_rule_counts(rules, settings) %}
select {{ assoc.as_text("item") }} as item_name, count(*) as rule_count
from ({{ assoc.report_rule_members(rules, settings) }}) as members
group by 1
{% endmacro %}


{# Input and output: the table too_rare, commonest first, at most `count` rows. #}
{% macro report_rare_items(too_rare, count) %}
select item_name, line_count from {{ too_rare }} as too_rare
order by line_count desc, item_name
limit {{ count }}
{% endmacro %}
