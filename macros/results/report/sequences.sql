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


{# Input:  a sequence_rules table, and its sequences. Rules of format 1 are not adjusted.
   Output: items and element_numbers of the whole, the counts, confidence, median_gap, and
           expected_customer_count.
   Grain:  one row per rule, at most `count` of them, those furthest beyond chance first. #}
{% macro report_sequence_rules(sequence_rules, sequences, is_adjusted, count) %}
select
    chains.items,
    chains.element_numbers,
    rules.customer_count,
    rules.antecedent_customer_count,
    {{ "rules.expected_customer_count, rules.adjusted_lift," if is_adjusted }}
    rules.confidence,
    rules.median_gap
from {{ sequence_rules }} as rules
inner join {{ sequences }} as chains on chains.sequence_id = rules.rule_id
order by
    {{ "rules.surprise desc nulls last," if is_adjusted }}
    {{ assoc.rule_order("rules.customer_count") }}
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
