{# The rules that rank highest, from which those to show are picked.
   Output: the segment columns and id, rule_id, antecedent, consequent_id, and what top_rules has.
   Grain:  one row per rule, best first, at most `depth` of them. #}
{% macro leading_rules(rules, by, depth) %}
select {{ (
    assoc.segment_names(by) + ["rule_id", "antecedent", "consequent_id"] + assoc.shown_columns(none)
) | join(", ") }}
from {{ rules }} as rules
order by {{ assoc.rule_order() }}
limit {{ depth }}
{% endmacro %}


{# Input:  some rows of leading_rules.
   Output: the segment columns, basket_count, support, confidence, lift, rule_text.
   Grain:  one row for each of them, best first. #}
{% macro top_rules(rules, by, picked) %}
{% set key = assoc.bit_xor("rule_id", "segment_id") if by else "rule_id" %}
select {{ assoc.shown_columns(by) | join(", ") }}
from {{ rules }} as rules
where {{ key }} in (
    -1 {% for rule in picked %},
    {{ assoc.bit_xor(rule.rule_id, rule.segment_id) if by else rule.rule_id }}
    {% endfor %}
)
order by {{ assoc.rule_order() }}
{% endmacro %}


{% macro shown_columns(by) %}
    {% set shown = ["basket_count", "support", "confidence", "lift", "rule_text"] %}
    {{ return(assoc.segment_names(by)[:-1] + shown) }}
{% endmacro %}


{# Lift is scaled down by three times its relative sampling error, 1 / sqrt(basket_count), so that
   a huge lift on three baskets does not come first. #}
{% macro rule_order(count="basket_count") %}
    {{ return(
        "lift * exp(-3 / sqrt(" ~ count ~ ")) desc, confidence desc, antecedent_size, rule_id"
    ) }}
{% endmacro %}


{# The order in which people read a table with these columns, or none. #}
{% macro row_order(names) %}
    {% set by_key = assoc.numbered("#, ", names.index("item") if "item" in names else 0, "") %}
    {% for columns, order in [
        (["rule_text", "antecedent_basket_count"], assoc.rule_order()),
        (["rule_text", "antecedent_customer_count"], assoc.rule_order("customer_count")),
        (["itemset_id", "items"], "set_size, basket_count desc, itemset_id"),
        (["sequence_id", "items"], "set_size, customer_count desc, sequence_id"),
        (["rank", "fpof"], "rank"),
        (["rank", "explanation"], "rank, confidence desc, rule_id"),
        (["rank", "also_bought"], by_key ~ "item, rank"),
        (["rank", "item"], by_key ~ "rank"),
    ] if columns[0] in names and columns[1] in names %}
        {{ return(order) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}
