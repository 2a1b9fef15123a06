{# Input:  an itemsets table with no itemset above largest_size.
   Output: the rules table.
   Grain:  one row per rule that meets the thresholds. #}
{% macro rules_of(itemsets, settings, largest_size) %}
{% set deepest = [[largest_size - 1, settings.max_consequent_size or 50] | min, 1] | max %}
{% set counts = [
    "splits.basket_count", "antecedent.basket_count", "consequent.basket_count",
    "consequent.total_basket_count",
] %}
with
splits_1 as ({{ assoc.one_item_splits(itemsets, settings) }}),
{% for size in range(2, deepest + 1) %}
splits_{{ size }} as ({{ assoc.larger_splits(itemsets, settings, size) }}),
{% endfor %}
splits as (
    {{ assoc.numbered(
        "select antecedent_id, consequent_id, basket_count from splits_#", deepest, " union all "
    ) }}
)
select
    {{ assoc.rule_id("splits.antecedent_id", "splits.consequent_id") }} as rule_id,
    antecedent.label || ' => ' || consequent.label as rule_text,
    antecedent.items as antecedent,
    consequent.items as consequent,
    splits.antecedent_id,
    splits.consequent_id,
    antecedent.set_size as antecedent_size,
    consequent.set_size as consequent_size,
    splits.basket_count,
    antecedent.basket_count as antecedent_basket_count,
    consequent.basket_count as consequent_basket_count,
    consequent.total_basket_count,
    {{ assoc.support(counts[0], counts[3]) }} as support,
    {{ assoc.confidence(counts[0], counts[1]) }} as confidence,
    {{ assoc.lift(*counts) }} as lift,
    {{ assoc.conviction(*counts) }} as conviction,
    {{ assoc.leverage(*counts) }} as leverage
from splits
inner join (
    {{ assoc.rule_sides(itemsets, [largest_size - 1, settings.max_antecedent_size or 50] | min) }}
) as antecedent on antecedent.itemset_id = splits.antecedent_id
inner join (
    {{ assoc.rule_sides(itemsets, deepest) }}
) as consequent on consequent.itemset_id = splits.consequent_id
{% if settings.min_lift is not none %}
where {{ assoc.lift(*counts) }} >= {{ assoc.double_literal(settings.min_lift) }}
{% endif %}
{% if settings.top_k %}
order by splits.basket_count desc, confidence desc, rule_id
limit {{ settings.top_k }}
{% endif %}
{% endmacro %}


{# The itemsets that can be one side of a rule, with their text, such as {bread, jam}. #}
{% macro rule_sides(itemsets, largest_size) %}
select
    itemset_id,
    items,
    set_size,
    basket_count,
    total_basket_count,
    '{' || {{ assoc.joined_text("items", "', '") }} || '}' as label
from {{ itemsets }}
where set_size <= {{ largest_size }}
{% endmacro %}
