{# The body of a model that mines the sequences of a ref or source.
   Output: the sequences table.
   Grain:  one row per frequent sequence. #}
{% macro sequences(source) %}
    {{ return(assoc.iterative_model(
        "sequences", source, assoc.resolve_settings(kwargs, ["sequences"])
    )) }}
{% endmacro %}


{# The body of a model that holds the rules of a sequences model.
   Output: the sequence_rules table.
   Grain:  one row per rule that meets the thresholds. #}
{% macro sequence_rules(sequences) %}
    {% set settings = assoc.resolve_settings(kwargs, ["sequence_rules"]) %}
    {% do assoc.note_rule_request("sequence_rules", settings) %}
    {{ return(assoc.rules_of_sequences(sequences, settings)) }}
{% endmacro %}
