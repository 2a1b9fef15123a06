{# The commonest sequences. Those of one step come last, since they tell nothing about order.
   Input:  a sequences table.
   Output: items, element_numbers, customer_count, support, median_gap.
   Grain:  one row per sequence, at most `count` of them. #}
{% macro report_sequences(sequences, count) %}
select items, element_numbers, customer_count, support, median_gap
from {{ sequences }} as listed
order by case when element_count > 1 then 0 else 1 end, customer_count desc, sequence_id
limit {{ count }}
{% endmacro %}


{# Input:  a sequence_rules table.
   Output: the text of each side, the counts, support, confidence, lift, median_gap.
   Grain:  one row per rule, at most `count` of them, ranked as rule_order ranks others. #}
{% macro report_sequence_rules(sequence_rules, count) %}
select
    antecedent_text,
    consequent_text,
    customer_count,
    antecedent_customer_count,
    support,
    confidence,
    lift,
    median_gap
from {{ sequence_rules }} as rules
order by {{ assoc.rule_order("customer_count") }}
limit {{ count }}
{% endmacro %}


{# Input:  a sequence_findings table.
   Output: rank, finding.
   Grain:  one row per finding, best first, at most `count` of them. #}
{% macro report_sequence_findings(findings, count) %}
select rank, finding_text as finding
from {{ findings }} as findings
order by rank
limit {{ count }}
{% endmacro %}
