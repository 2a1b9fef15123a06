{# The body of a model that mines the sequences of a ref or source.
   Output: the sequences table.
   Grain:  one row per frequent sequence. #}
{% macro sequences(source, products=none) %}
    {{ return(assoc.iterative_model(
        "sequences", source, assoc.resolve_settings(kwargs, ["sequences"]), products=products
    )) }}
{% endmacro %}


{# The body of a model that holds the rules of a sequences model.
   Output: the sequence_rules table.
   Grain:  one row per rule that meets the thresholds. #}
{% macro sequence_rules(sequences) %}
    {% set settings = assoc.resolve_settings(kwargs, ["sequence_rules"]) %}
    {% do assoc.note_rule_request("sequence_rules", settings) %}
    {% set version = assoc.mining_record(sequences, "sequences").row.get("format_version") %}
    {{ return(assoc.model_query(
        assoc.rules_of_sequences(assoc.table_name(sequences), settings, is_adjusted=version != 1)
    )) }}
{% endmacro %}


{# The body of a model that holds the distinct findings among the rules of a sequence_rules model.
   Output: the sequence_findings table.
   Grain:  one row per finding. #}
{% macro sequence_findings(rules) %}
    {% set record = assoc.mining_record(rules, "sequences").relation %}
    {{ return(assoc.iterative_model(
        "sequence_findings",
        "(" ~ assoc.standing_sequence_rules(assoc.table_name(rules), record) ~ ") as standing",
        assoc.resolve_settings(kwargs, []),
    )) }}
{% endmacro %}
