{# `where`. As text, 9 is above 10, so a host that can parse SQL gives source.where:
     plain    the terms of the condition that run as they stand, or none
     numeric  the other terms, or none. They have a hole for each text column that may be a number.
     columns  the names of the columns that the numeric terms read
     holes    a list of {hole, column, rivals, use}. The use is "number", or else "order" or
              "equality" against the rivals, which are text columns too.
   Without it, the whole condition is plain. #}

{# Result: {rows, row_count}: a relation of the rows that meet `where`, and the number of all rows,
           or none if there is no `where`. #}
{% macro filter_stage() %}
    {{ return({
        "start": assoc.filter_plainly,
        "arguments": {
            "source": "The source, as source_stage takes it.",
            "settings": "The settings of the source.",
            "columns": "All columns of the source.",
            "roles": "The columns by their use.",
        },
        "state": {
            "rows": "A relation of the rows that meet the plain terms.",
            "row_count": "The number of all rows.",
        },
    }) }}
{% endmacro %}


{% macro plain_where(source, settings) %}
    {{ return(source.where.plain if "where" in source else settings.where) }}
{% endmacro %}


{% macro filter_plainly(stage) %}
    {% set source, settings = stage.source, stage.settings %}
    {% set steps, count = [], "count(*) as row_count from " ~ source.relation ~ " as source_rows" %}
    {% do stage.update({
        "rows": assoc.rows_meeting(source.relation, assoc.plain_where(source, settings))
    }) %}
    {% if assoc.needs_snapshot(source, settings) %}
        {% set table = assoc.work_table(stage, "snapshot") %}
        {% set columns = assoc.snapshot_columns(stage) %}
        {% set steps = assoc.in_source_order(
            assoc.create_steps(stage, "snapshot", assoc.snapshot_select(stage, columns))
        ) %}
        {% set count = "max(row_count) as row_count from " ~ table %}
        {% do stage.update({"rows": assoc.snapshot_rows(table, columns)}) %}
    {% endif %}
    {% if not settings.where %}
        {{ return(assoc.finish_with({"rows": stage.rows, "row_count": none}, steps)) }}
    {% endif %}
    {{ return(assoc.continue_with(
        assoc.survey_compared_cells, steps + [assoc.read_step("all_rows", "select " ~ count)]
    )) }}
{% endmacro %}


{# Look at the cells that may be numbers. The plain terms have ruled out the others. #}
{% macro survey_compared_cells(stage, answers) %}
    {% set holes, steps = stage.source.get("where", {}).get("holes"), [] %}
    {% do stage.update({"row_count": answers.all_rows[0].row_count}) %}
    {% if not holes %}
        {{ return(assoc.finish_with({"rows": stage.rows, "row_count": stage.row_count})) }}
    {% endif %}
    {% for name in holes | map(attribute="column") | unique(true) %}
        {% set column = assoc.columns_named(stage.columns, name)[0] %}
        {% do steps.append(assoc.read_step(name, assoc.compared_spelling(stage, column))) %}
    {% endfor %}
    {{ return(assoc.continue_with(assoc.fill_holes, steps)) }}
{% endmacro %}


{% macro fill_holes(stage, answers) %}
    {% set where = stage.source.where %}
    {% set condition = namespace(sql=where.numeric) %}
    {% for hole in where.holes %}
        {% set column = assoc.columns_named(stage.columns, hole.column)[0] %}
        {% set cell = assoc.compared_number(stage, column, answers[hole.column][0])
            if assoc.compares_numbers(hole, answers) else column %}
        {% if cell.get("problem") %}
            {{ return(assoc.refuse(cell.problem)) }}
        {% endif %}
        {% set condition.sql = condition.sql | replace(hole.hole, cell.sql) %}
    {% endfor %}
    {# An engine may test the terms in any order, and must not cast a cell that was ruled out. #}
    {% if where.plain and not assoc.needs_snapshot(stage.source, stage.settings) %}
        {% set condition.sql = "case when " ~ where.plain ~ " then " ~ condition.sql ~ " end" %}
    {% endif %}
    {{ return(assoc.finish_with({
        "rows": assoc.rows_meeting(stage.rows, condition.sql), "row_count": stage.row_count
    })) }}
{% endmacro %}


{# The line breaks keep a last comment from swallowing the parenthesis. #}
{% macro rows_meeting(relation, condition) -%}
    {% if condition -%}
    (
        select * from {{ relation }} as source_rows
        where (
            {{ condition }}
        )
    )
    {%- else %}{{ relation }}{% endif %}
{%- endmacro %}


{# Output: number_spelling's columns, and a value of each of these kinds, or null: amount (a number,
           with or without a unit), padded (as 007), beyond_double and beyond_decimal (numbers with
           more digits than those types keep).
   Grain:  one row. #}
{% macro compared_spelling(stage, column) %}
select
    {% for name, pattern in {
        "amount": "^[^0-9A-Za-z]*[0-9][0-9., ]*[^0-9]*$",
        "padded": "^0[0-9]",
        "beyond_double": "^[+-]?([0-9]{16}|[0-9]{1,3}([^0-9][0-9]{3}){5})",
        "beyond_decimal": "^[+-]?[0-9]{30}",
    }.items() %}
    min(case when {{ assoc.matches("spelled", pattern) }} then spelled end) as {{ name }},
    {% endfor %}
    {{ assoc.number_spelling("spelled") }}
from (
    select distinct trim({{ assoc.cell_value(column) }}) as spelled
    from {{ stage.rows }} as source_rows
    where not {{ assoc.is_missing(column) }}
) as spellings
{% endmacro %}


{# Text columns are ordered as numbers if any cell is an amount, so that a stray word is refused
   and never turns the order into that of text. They are equal as numbers only if all cells are
   numbers, and none is a code. #}
{% macro compares_numbers(hole, spellings) %}
    {% for name in [hole.column] + hole.rivals %}
        {% set spelling = spellings[name][0] %}
        {% set is_text = spelling.padded or spelling.beyond_decimal
            or (spelling.not_with_point and spelling.not_with_comma) %}
        {% if hole.use == "order" and spelling.amount %}
            {{ return(true) }}
        {% elif hole.use == "equality" and is_text %}
            {{ return(false) }}
        {% endif %}
    {% endfor %}
    {{ return(hole.use != "order") }}
{% endmacro %}


{# Output: {sql}, a text column's cell as a number, or {problem}. #}
{% macro compared_number(stage, column, spelling) %}
    {% set reading = assoc.number_reading(stage.settings, column, spelling) %}
    {% if not reading.mark %}
        {{ return({"problem":
            "`where` compares " ~ column.name ~ " as numbers, but it has \"" ~ reading.misfit
            ~ "\"; correct that cell, rule it out in `where`, or compare with text in quotes."
        }) }}
    {% elif reading.problem %}
        {{ return(reading) }}
    {% elif spelling.beyond_decimal %}
        {{ return({"problem":
            "The column " ~ column.name ~ " has \"" ~ spelling.beyond_decimal ~ "\", which is too"
            ~ " long for a number; in `where`, compare it with text in quotes."
        }) }}
    {% endif %}
    {% set bare = assoc.bare_number(
        assoc.or_null(column, assoc.cell_value(column)), reading.mark
    ) %}
    {% set cast = assoc.as_decimal if spelling.beyond_double else assoc.as_double %}
    {{ return({"sql": cast(bare)}) }}
{% endmacro %}


{# A query that gives a row if the plain terms would fail on the source, but does not fail itself.
   Only DuckDB has try, and only there does a failure cost the user their transaction. #}
{% macro where_failures(source) %}
select 1 as failed
from {{ source.relation }} as source_rows
where try(case when ({{ source.where.plain or "true" }}
) then true else false end) is null
limit 1
{% endmacro %}
