{# Itemsets as rows, to join rules to a product table.
   Input:  an itemsets table, and the names of its segment columns.
   Output: those, segment_id if there are any, itemset_id, item.
   Grain:  one row per itemset and item. #}
{% macro members_of(itemsets, by) %}
{{ assoc.exploded(itemsets, assoc.segment_names(by) + ["itemset_id"], "items", "item") }}
{% endmacro %}


{# Output: segment_id if any, item, basket_count.
   Grain:  one row per frequent item, and segment. #}
{% macro frequent_singles(itemsets, settings) %}
select
    {{ assoc.segment_of(settings, "singles") }}
    {{ assoc.element_at("items", 1) }} as item,
    basket_count
from {{ itemsets }} as singles
where set_size = 1
{% endmacro %}
