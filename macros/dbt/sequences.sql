{# The body of a model that mines the sequences of a ref or source.
   Output: the sequences table.
   Grain:  one row per frequent sequence. #}
{% macro sequences(source) %}
    {{ return(assoc.iterative_model(
        "start_sequences", source, assoc.resolve_settings(kwargs, ["sequences"])
    )) }}
{% endmacro %}


{# The body of a model that holds the rules of a sequences model.
   Output: the sequence_rules table.
   Grain:  one row per rule that meets the thresholds. #}
{% macro sequence_rules(sequences) %}
    {{ return(assoc.rules_of_sequences(
        sequences, assoc.resolve_settings(kwargs, ["sequence_rules"])
    )) }}
{% endmacro %}


{# The body of a model that sums those two up. It takes the settings that the rules were given.
   Output: the sequence_summary table.
   Grain:  one row. #}
{% macro sequence_summary(sequences, rules) %}
    {% set run = assoc.model_run(assoc.resolve_settings(kwargs, ["sequence_rules"])) %}
    {% do run.update({
        "sequences": sequences | string,
        "rules": rules | string,
        "record": assoc.side_table(sequences, "run") | string,
        "output": sequences.without_identifier().render(),
    }) %}
    {% if assoc.may_read([sequences, rules]) %}
        {{ return(assoc.run_plans(run, assoc.start_sequence_summary)) }}
    {% endif %}
    {{ return(assoc.sequence_summary_of(run, assoc.standing_advice(run))) }}
{% endmacro %}
