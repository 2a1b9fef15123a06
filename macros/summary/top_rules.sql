{# The rules to show first.
   Output: basket_count, support, confidence, lift, rule_text.
   Grain:  one row per rule, best first, at most `count` of them. #}
{% macro top_rules(rules, count) %}
select basket_count, support, confidence, lift, rule_text
from {{ rules }}
order by {{ assoc.row_order("rules") }}
limit {{ count }}
{% endmacro %}


{# The order in which people read a table. A rule's lift is scaled down by a bound on its sampling
   error, so that a huge lift on three baskets does not come first. #}
{% macro row_order(table) %}
    {{ return({
        "rules": "lift * exp(-3 / sqrt(basket_count)) desc, confidence desc, rule_id",
        "itemsets": "set_size, basket_count desc, itemset_id",
    }[table]) }}
{% endmacro %}
