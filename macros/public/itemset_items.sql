{# The body of a model that has an itemsets model's items as rows.
   Output: its segment columns if it has any, itemset_id, item.
   Grain:  one row per itemset and item. #}
{% macro itemset_items(itemsets) %}
    {% set by = assoc.mining_record(itemsets).settings.get("by") %}
    {{ return(assoc.model_query(assoc.members_of(assoc.table_name(itemsets), by))) }}
{% endmacro %}


{# The body of a model that has an itemsets model's frequent items, with their names and value.
   Output: the items table.
   Grain:  one row per item, and segment. #}
{% macro frequent_items(itemsets) %}
    {% set settings = assoc.mining_record(itemsets).settings %}
    {{ return(assoc.model_query(assoc.items_of(assoc.table_name(itemsets), settings))) }}
{% endmacro %}
