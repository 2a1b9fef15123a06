{# The standard tables with mlxtend's columns, and its values where ours are null. #}

{# Output: support, itemsets.
   Grain:  one row per itemset. #}
{% macro mlxtend_itemsets(itemsets) %}
select support, items as itemsets
from {{ assoc.table_name(itemsets) }} as frequent
order by {{ assoc.row_order(["itemset_id", "items"]) }}
{% endmacro %}


{# Output: the 14 columns of mlxtend's association_rules.
   Grain:  one row per rule. #}
{% macro mlxtend_rules(rules) %}
{% set counts = assoc.rule_counts() %}
select
    antecedent as antecedents,
    consequent as consequents,
    {{ assoc.support(counts[1], counts[3]) }} as {{ assoc.quote_name("antecedent support") }},
    {{ assoc.support(counts[2], counts[3]) }} as {{ assoc.quote_name("consequent support") }},
    support,
    confidence,
    lift,
    {{ assoc.double_literal(1) }} as representativity,
    leverage,
    coalesce(conviction, {{ assoc.double_literal("Infinity") }}) as conviction,
    coalesce({{ assoc.zhang(*counts) }}, 0) as zhangs_metric,
    {{ assoc.jaccard(*counts) }} as jaccard,
    coalesce({{ assoc.certainty(*counts) }}, 0) as certainty,
    {{ assoc.kulczynski(*counts) }} as kulczynski
from {{ assoc.table_name(rules) }} as rules
{% endmacro %}
