{# A run: the state that phases hand on, and the steps that open and close it. #}

{% macro new_run(settings, source, workspace) %}
    {{ return({
        "settings": settings, "source": source, "workspace": workspace,
        "tables": {}, "lasting_tables": [], "source_tables": ["item_lines"], "callers": [],
        "levels": [], "basket_count": none, "segments": none, "wanted": none,
        "engine": {"threads": 1, "memory_bytes": none}, "tuned": [],
    }) }}
{% endmacro %}


{% macro opening_steps(run) %}
    {% do run.update({"is_tuned": true}) %}
    {{ return(assoc.tune_steps(run)) }}
{% endmacro %}


{# Keep what the opening steps have read. #}
{% macro note_engine(run, answers) %}
    {% do run.engine.update(answers.engine[0] if "engine" in answers else {}) %}
    {% do run.update({"tuned": answers.get("tuned", [])}) %}
{% endmacro %}


{% macro closing_steps(run) %}
    {{ return(assoc.untune_steps(run) if run.pop("is_tuned", false) else []) }}
{% endmacro %}


{# Remove all that the run made. A failure can come before a planned drop, so try every table. #}
{% macro cleanup_steps(run) %}
    {% set steps = assoc.drop_steps(run, run.tables | list) %}
    {% for table in run.lasting_tables %}
        {% do steps.append(assoc.statement_step("drop table if exists " ~ table)) %}
    {% endfor %}
    {{ return(steps + assoc.closing_steps(run)) }}
{% endmacro %}
