{# Remove the work tables that killed runs left in the run's schema. A run that began within
   older_than_hours of run.now (seconds since 1970) may still be going, and is left alone.
   Result: a list of {table_name, age_hours, removed}. #}
{% macro start_clean(run, answers) %}
    {{ return(assoc.continue_with(assoc.drop_leftovers, [
        assoc.read_step("tables", assoc.list_tables(run.workspace.schema))
    ])) }}
{% endmacro %}


{% macro drop_leftovers(run, answers) %}
    {% set found, drops = [], [] %}
    {% for row in answers.tables %}
        {% set name = assoc.listed_table(row).table_name | lower %}
        {% set started = assoc.start_of_run(name) %}
        {% if started is not none and name.startswith(run.get("prefix", "")) %}
            {% set hours = (run.now - started) / 3600 %}
            {% set removed = hours >= run.settings.older_than_hours and not run.settings.dry_run %}
            {% do found.append({"table_name": name, "age_hours": hours, "removed": removed}) %}
            {% if removed %}
                {% do drops.append("drop table if exists " ~ run.workspace.schema ~ "." ~ name) %}
            {% endif %}
        {% endif %}
    {% endfor %}
    {{ return(assoc.finish_with(run, found, assoc.statement_steps(drops))) }}
{% endmacro %}
