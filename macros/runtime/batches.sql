{# Work in parts, for an engine that shares its memory with the user's other programs. #}

{# The number of parts in which to handle this many rows. Warehouses divide their own work. #}
{% macro batch_count(stage, rows, rows_per_batch=4000000) %}
    {% set is_shared = assoc.session_of(stage).memory_bytes %}
    {{ return(1 + (rows // rows_per_batch) | int if is_shared else 1) }}
{% endmacro %}


{# The bytes that the engine may use. Without a limit, that is more than any step needs. #}
{% macro usable_memory(stage) %}
    {{ return(assoc.session_of(stage).memory_bytes or 2 ** 60) }}
{% endmacro %}


{# The steps that put one batch's rows in a work table. The first batch, 0, creates it. #}
{% macro filling_steps(stage, name, select, batch) %}
    {{ return(assoc.create_steps(stage, name, select) if batch == 0 else [
        assoc.statement_step("insert into " ~ assoc.work_table(stage, name) ~ " " ~ select)
    ]) }}
{% endmacro %}


{# Fill a work table from select(stage, batch, batches), one batch after the other. #}
{% macro batched_steps(stage, name, select, batches) %}
    {% set steps = [] %}
    {% for batch in range(batches) %}
        {% do steps.extend(
            assoc.filling_steps(stage, name, select(stage, batch, batches), batch)
        ) %}
    {% endfor %}
    {{ return(steps) }}
{% endmacro %}


{# A work table whose rows each lead to much work, to be shared out among all workers. #}
{% macro spread(stage, table) %}
    {{ return(assoc.spread_table(table, assoc.session_of(stage).threads)) }}
{% endmacro %}


{# Steps that fit the engine to statements that handle about this many rows. #}
{% macro resize_steps(stage, rows) %}
    {{ return(assoc.partition_steps(assoc.session_of(stage), rows)) }}
{% endmacro %}


{# One of a number of lanes, from 0, over which rows are spread evenly by these columns. #}
{% macro lane_of(columns, lanes) -%}
    {{ assoc.modulo(assoc.spread_hash(columns), lanes) }}
{%- endmacro %}
