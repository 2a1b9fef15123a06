{% if assoc.enable_by_vars() %}
{% set settings = assoc.settings_from_vars(assoc.itemset_groups(var("assoc_top_k", none))) %}
{# The rules can be tested only if every side of them has been counted by basket size. #}
{% if var("assoc_alpha", none) %}
    {% do settings.update({"adjust_all": true}) %}
{% endif %}
{{ assoc.itemsets(assoc.source_from_vars(), assoc.source_from_vars("assoc_products"), **settings) }}
{% endif %}
