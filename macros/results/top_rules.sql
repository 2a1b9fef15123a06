{# The rules that rank highest, from which those to show are picked.
   Output: the segment columns and id, rule_id, both sides, consequent_id, and what top_rules has.
   Grain:  one row per rule, best first, at most `depth` of them. #}
{% macro leading_rules(rules, by, depth) %}
select {{ (
    assoc.segment_names(by) + ["rule_id", "antecedent", "consequent", "consequent_id"]
    + assoc.shown_columns(none)
) | join(", ") }}
from {{ rules }} as rules
order by {{ assoc.rule_order() }}
limit {{ depth }}
{% endmacro %}


{# Input:  some rows of leading_rules.
   Output: the segment columns, basket_count, support, confidence, lift, rule_text.
   Grain:  one row for each of them, best first. #}
{% macro top_rules(rules, by, picked) %}
{% set key = assoc.id_across_segments({"by": by}, "rule_id") %}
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
