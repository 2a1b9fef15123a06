{% if assoc.enable_by_vars() %}
{{ assoc.also_bought(
    ref("assoc", "assoc_rules"), **assoc.settings_from_vars(["ranking", "companions"])
) }}
{% endif %}
