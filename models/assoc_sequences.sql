{% if assoc.enable_by_vars(for_sequences=true) %}
{{ assoc.sequences(assoc.source_from_vars(), **assoc.settings_from_vars(["sequences"])) }}
{% endif %}
