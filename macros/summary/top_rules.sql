{# The rules to show first.
   Output: basket_count, support, confidence, lift, rule_text.
   Grain:  one row per rule, best first, at most `count` of them. #}
{% macro top_rules(rules, count) %}
select basket_count, support, confidence, lift, rule_text
from {{ rules }} as rules
order by {{ assoc.row_order("rule_id") }}
limit {{ count }}
{% endmacro %}


{# The order in which people read the table with this first column, or none. A rule's lift is scaled
   down by a bound on its sampling error, so that a huge lift on three baskets does not come first. #}
{% macro row_order(first_column) %}
    {{ return({
        "rule_id": "lift * exp(-3 / sqrt(basket_count)) desc, confidence desc, rule_id",
        "itemset_id": "set_size, basket_count desc, itemset_id",
    }.get(first_column)) }}
{% endmacro %}
