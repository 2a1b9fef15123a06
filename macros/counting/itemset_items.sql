{# Itemsets as rows, to join rules to a product table.
   Input:  an itemsets table, and the names of its segment columns.
   Output: those, segment_id if there are any, itemset_id, item.
   Grain:  one row per itemset and item. #}
{% macro members_of(itemsets, by) %}
{{ assoc.exploded(itemsets, assoc.segment_names(by) + ["itemset_id"], "items", "item") }}
{% endmacro %}
