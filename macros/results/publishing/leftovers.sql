{# Remove the work tables that killed runs left in a schema. A run that began within
   older_than_hours may still be going, and is left alone. Earlier results that a killed run had
   set aside are put back.
   Result: a list of {table_name, age_hours, removed}. #}
{% macro clean_stage() %}
    {{ return({
        "start": assoc.list_leftovers,
        "arguments": {
            "schema": "The schema, as SQL.",
            "settings": "older_than_hours and dry_run.",
            "now": "The time in seconds since 1970.",
            "stem": "What the names of the tables to remove start with, or none for any run's.",
        },
    }) }}
{% endmacro %}


{% macro list_leftovers(stage) %}
    {{ return(assoc.with_listed_tables(stage.schema, assoc.drop_leftovers)) }}
{% endmacro %}


{% macro drop_leftovers(stage, answers) %}
    {% set schema, comments = stage.schema, assoc.table_comments(answers.tables) %}
    {% set found, settling = [], [] %}
    {% for name in comments if name.startswith(stage.stem or "") %}
        {% set started = assoc.start_of_run(name) %}
        {% if started is not none %}
            {% set hours = (stage.now - started) / 3600 %}
            {% set removed = hours >= stage.settings.older_than_hours
                and not stage.settings.dry_run %}
            {% do found.append({"table_name": name, "age_hours": hours, "removed": removed}) %}
        {% endif %}
    {% endfor %}
    {% set names = found | selectattr("removed") | map(attribute="table_name") | list %}
    {% for plan in assoc.swap_plans(comments) if plan.table in names %}
        {% do settling.extend(assoc.settling_statements(schema, plan.stem, comments)) %}
    {% endfor %}
    {% set statements = settling + assoc.drop_statements(schema, names) %}
    {{ return(assoc.finish_with(found, assoc.statement_steps(statements))) }}
{% endmacro %}
