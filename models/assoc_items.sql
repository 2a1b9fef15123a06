{% if assoc.enable_by_vars() %}
{{ assoc.frequent_items(ref("assoc", "assoc_itemsets")) }}
{% endif %}
