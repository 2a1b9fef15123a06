{# The rules to show first. Lift is scaled down by a bound on its sampling error, so that a huge
   lift on three baskets does not win.
   Output: rule_text, basket_count, support, confidence, lift.
   Grain:  one row per rule, best first, at most `count` of them. #}
{% macro top_rules(rules, count) %}
select rule_text, basket_count, support, confidence, lift
from {{ rules }}
order by lift * exp(-3 / sqrt(basket_count)) desc, confidence desc, rule_id
limit {{ count }}
{% endmacro %}
