{% if assoc.enable_by_vars() %}
{{ assoc.itemset_items(ref("assoc", "assoc_itemsets")) }}
{% endif %}
