{# The body of a model that has an itemsets model's items as rows.
   Output: its segment columns if it has any, itemset_id, item.
   Grain:  one row per itemset and item. #}
{% macro itemset_items(itemsets) %}
    {{ return(assoc.members_of(itemsets, assoc.mining_record(itemsets).settings.get("by"))) }}
{% endmacro %}


{# The body of a model that has an itemsets model's frequent items, with their names and value.
   Output: the items table.
   Grain:  one row per item, and segment. #}
{% macro frequent_items(itemsets) %}
    {{ return(assoc.items_of(itemsets, assoc.mining_record(itemsets).settings)) }}
{% endmacro %}
