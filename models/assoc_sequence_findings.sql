{% if assoc.enable_by_vars(for_sequences=true) %}
{{ assoc.sequence_findings(ref("assoc", "assoc_sequence_rules")) }}
{% endif %}
