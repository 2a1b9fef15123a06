{# Remove the work tables that killed runs left in the run's schema. A run that began within
   older_than_hours of run.now (seconds since 1970) may still be going, and is left alone. Earlier
   results that a killed run had set aside are put back.
   Result: a list of {table_name, age_hours, removed}. #}
{% macro start_clean(run, answers) %}
    {{ return(assoc.continue_with(assoc.drop_leftovers, [
        assoc.read_step("tables", assoc.list_tables(run.workspace.schema))
    ])) }}
{% endmacro %}


{% macro drop_leftovers(run, answers) %}
    {% set schema, comments = run.workspace.schema, assoc.table_comments(answers.tables) %}
    {% set found, settling = [], [] %}
    {% for name in comments if name.startswith(run.get("prefix", "")) %}
        {% set started = assoc.start_of_run(name) %}
        {% if started is not none %}
            {% set hours = (run.now - started) / 3600 %}
            {% set removed = hours >= run.settings.older_than_hours and not run.settings.dry_run %}
            {% do found.append({"table_name": name, "age_hours": hours, "removed": removed}) %}
        {% endif %}
    {% endfor %}
    {% set names = found | selectattr("removed") | map(attribute="table_name") | list %}
    {% for plan in assoc.swap_plans(comments) if plan.table in names %}
        {% do settling.extend(assoc.settling_statements(schema, plan.stem, comments)) %}
    {% endfor %}
    {% set statements = settling + assoc.drop_statements(schema, names) %}
    {{ return(assoc.finish_with(run, found, assoc.statement_steps(statements))) }}
{% endmacro %}
