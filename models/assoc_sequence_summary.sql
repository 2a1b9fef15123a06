{% if assoc.enable_by_vars(for_sequences=true) %}
{{ assoc.sequence_summary(ref("assoc", "assoc_sequences"), ref("assoc", "assoc_sequence_rules")) }}
{% endif %}
