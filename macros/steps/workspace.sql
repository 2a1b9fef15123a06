{# Work tables: their names, and the steps that create and drop them.

   run.workspace is {token, schema}. The token is unique to the run, so that runs which share a
   schema never collide. run.tables maps every table ever planned to whether it is still needed. #}

{% macro new_run(settings, source, workspace) %}
    {{ return({
        "settings": settings, "source": source, "workspace": workspace,
        "tables": {}, "levels": [], "callers": [], "engine": {"threads": 1, "memory_bytes": none},
    }) }}
{% endmacro %}


{% macro opening_steps(run) %}
    {% do run.update({"is_tuned": true}) %}
    {{ return(assoc.tune_steps()) }}
{% endmacro %}


{% macro closing_steps(run) %}
    {{ return(assoc.untune_steps() if run.pop("is_tuned", false) else []) }}
{% endmacro %}


{% macro work_table(run, name) %}
    {{ return(assoc.work_table_name(run.workspace, name)) }}
{% endmacro %}


{% macro create_steps(run, name, select) %}
    {% do run.tables.update({name: true}) %}
    {% set steps = [] %}
    {% for sql in assoc.create_work_table(run.workspace, assoc.work_table(run, name), select) %}
        {% do steps.append(assoc.statement_step(sql)) %}
    {% endfor %}
    {{ return(steps) }}
{% endmacro %}


{# Fill a work table from select(run, batch, batches), one batch after the other. #}
{% macro batched_steps(run, name, select, batches) %}
    {% set steps = assoc.create_steps(run, name, select(run, 0, batches)) %}
    {% for batch in range(1, batches) %}
        {% do steps.append(assoc.statement_step(
            "insert into " ~ assoc.work_table(run, name) ~ " " ~ select(run, batch, batches)
        )) %}
    {% endfor %}
    {{ return(steps) }}
{% endmacro %}


{% macro drop_steps(run, names) %}
    {% set steps = [] %}
    {% for name in names %}
        {% do run.tables.update({name: false}) %}
        {% do steps.append(
            assoc.statement_step("drop table if exists " ~ assoc.work_table(run, name))
        ) %}
    {% endfor %}
    {{ return(steps) }}
{% endmacro %}


{# Drop the work tables that are still there, but for those named in `keep`. #}
{% macro tidy_steps(run, keep=[]) %}
    {% set names = run.tables | dictsort | selectattr(1) | map("first") | reject("in", keep) %}
    {{ return(assoc.drop_steps(run, names | list)) }}
{% endmacro %}


{# Remove all that the run made. A failure can come before a planned drop, so try every table. #}
{% macro cleanup_steps(run) %}
    {{ return(assoc.drop_steps(run, run.tables | list) + assoc.closing_steps(run)) }}
{% endmacro %}
