{# `where`. As text, 9 is above 10, so a host that can parse SQL gives run.source.where:
     plain    the terms of the condition that run as they stand, or none
     numeric  the other terms, or none. They have a hole for each text column that may be a number.
     columns  the names of the columns that the numeric terms read
     holes    a list of {hole, column, rivals, use}. The use is "number", or else "order" or
              "equality" against the rivals, which are text columns too.
   Without it, the whole condition is plain. #}

{% macro plain_where(run) %}
    {{ return(run.source.where.plain if "where" in run.source else run.settings.where) }}
{% endmacro %}


{# The rows of the source that meet `where`, for a from clause. #}
{% macro source_rows(run) -%}
    {{ run.kept_rows }} as source_rows
{%- endmacro %}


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


{# Look at the cells of run.rows that may be numbers. The plain terms can so rule out the others.
   Result: none. It leaves run.kept_rows, which source_rows gives. #}
{% macro start_where(run, answers) %}
    {% set holes, steps = run.source.get("where", {}).get("holes"), [] %}
    {% if not holes %}
        {% do run.update({"kept_rows": run.rows}) %}
        {{ return(assoc.finish_with(run, none)) }}
    {% endif %}
    {% for name in holes | map(attribute="column") | unique(true) %}
        {% set column = assoc.columns_named(run.columns, name)[0] %}
        {% do steps.append(assoc.read_step(name, assoc.compared_spelling(run, column))) %}
    {% endfor %}
    {{ return(assoc.continue_with(assoc.fill_holes, steps)) }}
{% endmacro %}


{# Output: number_spelling's columns, and a value of each of these kinds, or null: amount (a number,
           with or without a unit), padded (as 007), beyond_double and beyond_decimal (numbers with
           more digits than those types keep).
   Grain:  one row. #}
{% macro compared_spelling(run, column) %}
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
    from {{ run.rows }} as source_rows
    where not {{ assoc.is_missing(column) }}
) as spellings
{% endmacro %}


{% macro fill_holes(run, answers) %}
    {% set condition = namespace(sql=run.source.where.numeric) %}
    {% for hole in run.source.where.holes %}
        {% set column = assoc.columns_named(run.columns, hole.column)[0] %}
        {% set cell = assoc.compared_number(run, column, answers[hole.column][0])
            if assoc.compares_numbers(run, hole, answers) else column %}
        {% if cell.get("problem") %}
            {{ return(assoc.refuse(cell.problem)) }}
        {% endif %}
        {% set condition.sql = condition.sql | replace(hole.hole, cell.sql) %}
    {% endfor %}
    {# An engine may test the terms in any order, and must not cast a cell that was ruled out. #}
    {% if assoc.plain_where(run) and not assoc.has_snapshot(run) %}
        {% set condition.sql =
            "case when " ~ assoc.plain_where(run) ~ " then " ~ condition.sql ~ " end" %}
    {% endif %}
    {% do run.update({"kept_rows": assoc.rows_meeting(run.rows, condition.sql)}) %}
    {{ return(assoc.finish_with(run, none)) }}
{% endmacro %}


{# Text columns are ordered as numbers if any cell is an amount, so that a stray word is refused
   and never turns the order into that of text. They are equal as numbers only if all cells are
   numbers, and none is a code. #}
{% macro compares_numbers(run, hole, spellings) %}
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
{% macro compared_number(run, column, spelling) %}
    {% set reading = assoc.number_reading(run, column, spelling) %}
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
