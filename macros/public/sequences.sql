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


{# The body of a model that sums those two up.
   Output: the sequence_summary table.
   Grain:  one row. #}
{% macro sequence_summary(sequences, rules) %}
    {% if not execute %}
        {% do assoc.resolve_settings(kwargs, ["sequence_rules"]) %}
        {{ return("") }}
    {% endif %}
    {% set rule_record = assoc.rule_record_of(rules, "sequence_rules") %}
    {% do assoc.check_same_settings(kwargs, ["sequence_rules"], rule_record.settings) %}
    {% set run = assoc.model_run(rule_record.settings) %}
    {% do run.update({
        "sequences": sequences | string,
        "rules": rules | string,
        "record": assoc.mining_record(sequences, "sequences").relation,
        "rule_record": rule_record.relation,
        "output": assoc.origin_of(sequences, "sequences").relation.without_identifier().render(),
    }) %}
    {% if assoc.may_read([sequences, rules]) %}
        {{ return(assoc.run_plans(run, assoc.start_sequence_summary)) }}
    {% endif %}
    {{ return(assoc.sequence_summary_of(run, assoc.standing_advice(run))) }}
{% endmacro %}
