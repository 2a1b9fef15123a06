{# A run is what all stages of one job share. Only this folder reads or writes it.
   Input: {token, schema}. The token is unique to the run, so that runs never collide. #}
{% macro new_run(workspace) %}
    {{ return({
        "workspace": workspace,
        "stage_numbers": [],
        "tables": [],
        "spent": {},
        "levels": [],
        "session": {"threads": 1, "memory_bytes": none, "tuned": [], "is_tuned": false},
    }) }}
{% endmacro %}


{# What is known of the engine: threads, and memory_bytes where the user's programs share it. #}
{% macro session_of(stage) %}
    {{ return(stage.frame.run.session) }}
{% endmacro %}


{# Steps that tune the engine. Give their answers to note_session. #}
{% macro opening_steps(stage) %}
    {% do assoc.session_of(stage).update({"is_tuned": true}) %}
    {{ return(assoc.tune_steps()) }}
{% endmacro %}


{% macro note_session(stage, answers) %}
    {% do assoc.session_of(stage).update(
        dict(answers.get("engine", [{}])[0], tuned=answers.get("tuned", []))
    ) %}
{% endmacro %}


{# Let the host show these levels as they grow. The last has no `itemsets` while it is counted. #}
{% macro show_progress(stage, levels) %}
    {% do stage.frame.run.update({"levels": levels}) %}
{% endmacro %}


{# Drop the tables whose drop was put off. Call forget_spent once these steps have run. #}
{% macro spent_steps(run) %}
    {{ return(assoc.dropping_steps(run.spent | list)) }}
{% endmacro %}


{% macro forget_spent(run) %}
    {% do run.update({"tables": run.tables | reject("in", run.spent) | list, "spent": {}}) %}
{% endmacro %}


{% macro closing_steps(run) %}
    {% set steps = assoc.untune_steps(run.session) if run.session.is_tuned else [] %}
    {% do run.session.update({"is_tuned": false}) %}
    {{ return(steps) }}
{% endmacro %}


{# Remove all that the run made. A failure can come before a planned drop, so try every table. #}
{% macro cleanup_steps(run) %}
    {% set steps = assoc.dropping_steps(run.tables | unique | list) %}
    {% do run.update({"tables": [], "spent": {}}) %}
    {{ return(steps + assoc.closing_steps(run)) }}
{% endmacro %}
