{# Work in parts, for an engine that shares its memory with the user's other programs. #}

{# The number of parts in which to handle this many rows. Warehouses divide their own work. #}
{% macro batch_count(run, rows, rows_per_batch=4000000) %}
    {{ return(1 + (rows // rows_per_batch) | int if run.engine.memory_bytes else 1) }}
{% endmacro %}


{# The steps that put one batch's rows in a work table. The first batch, 0, creates it. #}
{% macro filling_steps(run, name, select, batch) %}
    {{ return(assoc.create_steps(run, name, select) if batch == 0 else [
        assoc.statement_step("insert into " ~ assoc.work_table(run, name) ~ " " ~ select)
    ]) }}
{% endmacro %}


{# Fill a work table from select(run, batch, batches), one batch after the other. #}
{% macro batched_steps(run, name, select, batches) %}
    {% set steps = [] %}
    {% for batch in range(batches) %}
        {% do steps.extend(assoc.filling_steps(run, name, select(run, batch, batches), batch)) %}
    {% endfor %}
    {{ return(steps) }}
{% endmacro %}
