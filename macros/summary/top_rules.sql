{# The rules to show first, less those that a more general one makes redundant. Such a rule ranks
   at least as high, so it is enough to compare the first `depth` rules with each other.
   Output: the segment columns, basket_count, support, confidence, lift, rule_text.
   Grain:  one row per rule, best first, at most `count` of them. #}
{% macro top_rules(rules, by, count, depth) %}
{% set settings = {"by": by} %}
{% set kept = assoc.segment_names(by)[-1:]
    + ["rule_id", "consequent_id", "antecedent_size", "confidence"] %}
{% set shown = assoc.segment_names(by)[:-1]
    + ["basket_count", "support", "confidence", "lift", "rule_text"] %}
with
leaders as (select * from {{ rules }} as rules order by {{ assoc.rule_order() }} limit {{ depth }}),
members as ({{ assoc.exploded("leaders", kept, "antecedent", "item") }}),
redundant as (
    select {{ assoc.segment_of(settings, "narrow") }} narrow.rule_id
    from members as narrow
    inner join members as broad
        on broad.item = narrow.item
        and broad.consequent_id = narrow.consequent_id
        and broad.antecedent_size < narrow.antecedent_size
        and broad.confidence >= narrow.confidence
        {{ assoc.and_segment(settings, "broad", "narrow") }}
    group by
        {{ assoc.segment_of(settings, "narrow") }} narrow.rule_id, broad.rule_id, broad.antecedent_size
    having count(*) = broad.antecedent_size
)
select {{ shown | join(", ") }}
from leaders
where not exists (
    select 1 from redundant
    where redundant.rule_id = leaders.rule_id
        {{ assoc.and_segment(settings, "redundant", "leaders") }}
)
order by {{ assoc.rule_order() }}
limit {{ count }}
{% endmacro %}


{# Lift is scaled down by three times its relative sampling error, 1 / sqrt(basket_count), so that
   a huge lift on three baskets does not come first. #}
{% macro rule_order() %}
    {{ return(
        "lift * exp(-3 / sqrt(basket_count)) desc, confidence desc, antecedent_size, rule_id"
    ) }}
{% endmacro %}


{# The order in which people read a table with these columns, or none. #}
{% macro row_order(names) %}
    {% if "antecedent_id" in names and "rule_text" in names %}
        {{ return(assoc.rule_order()) }}
    {% endif %}
    {% set is_itemsets = "itemset_id" in names and "items" in names %}
    {{ return("set_size, basket_count desc, itemset_id" if is_itemsets else none) }}
{% endmacro %}
