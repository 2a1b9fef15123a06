{% if assoc.enable_by_vars() %}
{{ assoc.rules(ref("assoc", "assoc_itemsets"), **assoc.settings_from_vars(["rules"])) }}
{% endif %}
