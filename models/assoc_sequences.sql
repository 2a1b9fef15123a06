{% if assoc.enable_by_vars(for_sequences=true) %}
{{ assoc.sequences(
    assoc.source_from_vars(), assoc.source_from_vars("assoc_products"),
    **assoc.settings_from_vars(["sequences"])
) }}
{% endif %}
