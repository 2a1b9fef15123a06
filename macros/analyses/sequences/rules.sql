{# A sequence of several elements is one rule: its last element follows the others.
   Input:  a sequences table, and whether to take its expected counts, which format 1 lacks.
   Output: the sequence_rules table.
   Grain:  one row per such sequence that meets the thresholds. #}
{% macro rules_of_sequences(sequences, settings, is_adjusted=false) %}
{% set counts = [
    "whole.customer_count", "antecedent.customer_count", "consequent.customer_count",
    "whole.total_customer_count",
] %}
{% set confidence, lift = assoc.confidence(counts[0], counts[1]), assoc.lift(*counts) %}
{% set expected = "whole.expected_customer_count" if is_adjusted else assoc.double_literal(none) %}
select
    whole.sequence_id as rule_id,
    antecedent.sequence_text || ' => ' || consequent.sequence_text as rule_text,
    antecedent.items as antecedent,
    consequent.items as consequent,
    antecedent.sequence_text as antecedent_text,
    consequent.sequence_text as consequent_text,
    whole.antecedent_id,
    whole.consequent_id,
    antecedent.set_size as antecedent_size,
    consequent.set_size as consequent_size,
    {% for name in assoc.rule_counts() %}
    {{ counts[loop.index0] }} as {{ name | replace("basket", "customer") }},
    {% endfor %}
    whole.support,
    {{ confidence }} as confidence,
    {{ lift }} as lift,
    whole.median_gap,
    {{ expected }} as expected_customer_count,
    {{ assoc.adjusted_lift(counts[0], expected) }} as adjusted_lift,
    {{ assoc.surprise(counts[0], expected) }} as surprise
from {{ sequences }} as whole
inner join {{ sequences }} as antecedent on antecedent.sequence_id = whole.antecedent_id
inner join {{ sequences }} as consequent on consequent.sequence_id = whole.consequent_id
where {{ confidence }} >= {{ assoc.double_literal(settings.min_confidence) }}
{% if settings.min_lift is not none %}
    and {{ lift }} >= {{ assoc.double_literal(settings.min_lift) }}
{% endif %}
{% endmacro %}


{# The best sequence rules, which are shown to the user if there are no findings. #}
{% macro top_sequence_rules(rules, count) %}
select customer_count, confidence, lift, adjusted_lift, median_gap, rule_text
from {{ rules }} as rules
order by surprise desc nulls last, {{ assoc.rule_order("customer_count") }}
limit {{ count }}
{% endmacro %}
