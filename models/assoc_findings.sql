{% if assoc.enable_by_vars() %}
{{ assoc.findings(ref("assoc", "assoc_rules"), **assoc.settings_from_vars(["findings"])) }}
{% endif %}
