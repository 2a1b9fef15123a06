{# An analysis is a stage that a host calls for a command or a model.
   Result: {tables}, and whatever else the analysis says. The tables are queries by name. The first
           is the main one, and `run` is the run record or summary. #}
{% macro analysis_stage(start, state={}) %}
    {{ return({
        "start": start,
        "arguments": {
            "source": "The source, as source_stage takes it, if the analysis has one.",
            "settings": "The settings. With stored rules, they are the result of adoption_stage.",
            "stored": "{rules, itemsets, record}, the stored tables that it applies, if any.",
            "known": "What the host knows of those tables, if anything: {record, sizes}, which are"
                ~ " the record's row and the `sizes` that rules_stage takes.",
            "output": "Where the results go, or none.",
        },
        "state": dict({"opened": "The opened source: {lines, settings, reading}."}, **state),
    }) }}
{% endmacro %}


{# Open the source of an analysis, and go on to then(stage, opened). #}
{% macro open_source(stage, then, source=none) %}
    {% set arguments = {"source": source or stage.source, "settings": stage.settings} %}
    {% if stage.stored %}
        {{ return(assoc.call_stage(
            assoc.applied_source_stage, dict(arguments, stored=stage.stored), then
        )) }}
    {% endif %}
    {{ return(assoc.call_stage(assoc.prepared_stage, arguments, then)) }}
{% endmacro %}
