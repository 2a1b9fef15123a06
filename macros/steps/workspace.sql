{# Work tables: their names, and the steps that create and drop them.

   run.workspace is {token, schema}. The token is unique to the run, so that runs which share a
   schema never collide. run.tables maps every table ever planned to whether it is still needed. #}

{% macro new_run(settings, source, workspace) %}
    {{ return({
        "settings": settings, "source": source, "workspace": workspace,
        "tables": {}, "lasting_tables": [], "source_tables": ["item_lines"], "callers": [],
        "levels": [], "basket_count": none, "segments": none, "wanted": none,
        "engine": {"threads": 1, "memory_bytes": none}, "tuned": [],
    }) }}
{% endmacro %}


{# A token holds the run's start, so that the leftovers of a killed run can be told by their age.
   Input: seconds since 1970, and random hexadecimal digits. #}
{% macro new_token(now, digits) %}
    {{ return("%08x" | format(now | int) ~ digits[:8]) }}
{% endmacro %}


{% macro work_name(run, name) %}
    {{ return("assoc_work_" ~ run.workspace.token ~ "_" ~ name) }}
{% endmacro %}


{# When the run that made a table began, or none if the name is not that of a work table. #}
{% macro start_of_run(table_name) %}
    {% set token = table_name[11:27] %}
    {% set is_ours = table_name.startswith("assoc_work_" ~ token ~ "_")
        and not token.strip("0123456789abcdef")
        and table_name.isascii() and table_name.isidentifier() %}
    {{ return(token[:8] | int(base=16) if is_ours else none) }}
{% endmacro %}


{% macro work_table(run, name) %}
    {% set schema = "" if assoc.has_temporary_tables() else run.workspace.schema ~ "." %}
    {{ return(schema ~ assoc.work_name(run, name)) }}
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


{% macro create_steps(run, name, select) %}
    {% do run.tables.update({name: true}) %}
    {{ return(assoc.statement_steps(
        assoc.create_work_table(run.workspace, assoc.work_table(run, name), select)
    )) }}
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
    {% set steps = assoc.drop_steps(run, run.tables | list) %}
    {% for table in run.lasting_tables %}
        {% do steps.append(assoc.statement_step("drop table if exists " ~ table)) %}
    {% endfor %}
    {{ return(steps + assoc.closing_steps(run)) }}
{% endmacro %}
