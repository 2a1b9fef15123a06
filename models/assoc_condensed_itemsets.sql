{% set kind = var("assoc_itemsets", "all") | lower %}
{% if assoc.enable_by_vars(kind != "all") %}
{{ assoc.condensed_itemsets(ref("assoc", "assoc_itemsets"), kind) }}
{% endif %}
