{% if assoc.enable_by_vars() %}
{{ assoc.summary(ref("assoc", "assoc_itemsets"), ref("assoc", "assoc_rules")) }}
{% endif %}
