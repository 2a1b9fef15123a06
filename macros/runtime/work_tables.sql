{# Work tables: their names, and the steps that create and drop them.

   run.workspace is {token, schema}. The token is unique to the run, so that runs which share a
   schema never collide. run.tables maps every table ever planned to whether it is still needed. #}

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


{% macro create_steps(run, name, select) %}
    {% do run.tables.update({name: true}) %}
    {{ return(assoc.statement_steps(
        assoc.create_work_table(run.workspace, assoc.work_table(run, name), select)
    )) }}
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
