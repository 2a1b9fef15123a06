{% if assoc.enable_by_vars() %}
{{ assoc.itemsets(
    assoc.source_from_vars(),
    **assoc.settings_from_vars(assoc.itemset_groups(var("assoc_top_k", none)))
) }}
{% endif %}
