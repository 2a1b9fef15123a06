{% if assoc.enable_by_vars(for_sequences=true) %}
{{ assoc.sequence_rules(
    ref("assoc", "assoc_sequences"), **assoc.settings_from_vars(["sequence_rules"])
) }}
{% endif %}
