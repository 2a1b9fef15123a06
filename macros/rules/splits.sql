{# Splits of itemsets into an antecedent and a consequent that reach min_confidence.
   Output: itemset_id, set_size, basket_count, antecedent_id, consequent_id, last_item_id (the
           largest item id in the consequent).
   Grain:  one row per split, for one size of consequent. #}

{% macro one_item_splits(itemsets, settings) %}
select
    members.itemset_id,
    members.set_size,
    members.basket_count,
    antecedent.itemset_id as antecedent_id,
    singles.itemset_id as consequent_id,
    singles.itemset_id as last_item_id
from ({{ assoc.exploded(
    assoc.streamed("(select * from " ~ itemsets ~ " where set_size > 1)", "itemset_id"),
    ["itemset_id", "set_size", "basket_count"], "items", "item"
) }}) as members
inner join (
    select itemset_id, {{ assoc.element_at("items", 1) }} as item
    from {{ itemsets }}
    where set_size = 1
) as singles on singles.item = members.item
inner join {{ itemsets }} as antecedent
    on antecedent.itemset_id = {{ assoc.bit_xor("members.itemset_id", "singles.itemset_id") }}
where {{ assoc.is_confident("members.basket_count", settings) }}
{% endmacro %}


{# Moving an item to the consequent never raises confidence. So a confident split is a smaller
   confident split plus an item that is a confident consequent by itself. #}
{% macro larger_splits(itemsets, settings, size) %}
select
    smaller.itemset_id,
    smaller.set_size,
    smaller.basket_count,
    antecedent.itemset_id as antecedent_id,
    {{ assoc.bit_xor("smaller.consequent_id", "moved.consequent_id") }} as consequent_id,
    moved.consequent_id as last_item_id
from splits_{{ size - 1 }} as smaller
inner join splits_1 as moved
    on moved.itemset_id = smaller.itemset_id and moved.consequent_id > smaller.last_item_id
inner join {{ itemsets }} as antecedent
    on antecedent.itemset_id = {{ assoc.bit_xor("smaller.antecedent_id", "moved.consequent_id") }}
where {{ assoc.is_confident("smaller.basket_count", settings) }}
{% endmacro %}


{% macro is_confident(basket_count, settings) -%}
    {{ assoc.confidence(basket_count, "antecedent.basket_count") }}
        >= {{ assoc.double_literal(settings.min_confidence) }}
{%- endmacro %}
