{# Itemsets as rows, to join rules to a product table.
   Input:  an itemsets table.
   Output: itemset_id, item.
   Grain:  one row per itemset and item. #}
{% macro itemset_items(itemsets) %}
{{ assoc.exploded(itemsets, ["itemset_id"], "items", "item") }}
{% endmacro %}
