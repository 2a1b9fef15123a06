{# Shape `onehot`: a column per item, whose cells say yes or no, or give a count. #}

{% macro onehot_stage() %}
    {{ return(assoc.shape_stage(assoc.read_onehot)) }}
{% endmacro %}


{% macro yes_and_no() %}
    {{ return({
        "yes": ["1", "true", "t", "yes", "y", "x"],
        "no": ["0", "false", "f", "no", "n", "?", "na", "n/a", "nan", "-"],
    }) }}
{% endmacro %}


{# What spreadsheets and pandas call a row or a column of totals. #}
{% macro total_names() %}
    {{ return([
        "total", "totals", "grand total", "grand totals", "row total", "total result", "sum", "all",
        "summe", "gesamt", "gesamtergebnis", "totale", "totaal", "total général", "total general",
    ]) }}
{% endmacro %}


{# An unnamed id column would be an item of every basket, so look for one first. #}
{% macro read_onehot(stage) %}
    {% set steps, last = [], stage.roles.item_columns[-1].name %}
    {% if not stage.settings.columns and last | trim | lower in assoc.total_names()
        and last not in (stage.settings.get("exclude_item") or []) %}
        {{ return(assoc.refuse(
            "The last column, " ~ last ~ ", looks like a pivot table's totals; leave it out with"
            ~ " `exclude_item` \"" ~ last ~ "\", or name the `columns` if it is an item."
        )) }}
    {% endif %}
    {% if not (stage.roles.basket_columns or stage.settings.columns) %}
        {% for column in stage.roles.item_columns %}
            {% if column.kind != "boolean" and (loop.first or assoc.is_named_as_key(column.name))
                and steps | length < 4 %}
                {% do steps.append(
                    assoc.read_step("id_" ~ loop.index0, assoc.first_values(stage, column))
                ) %}
            {% endif %}
        {% endfor %}
    {% endif %}
    {{ return(assoc.continue_with(assoc.store_onehot, steps)) }}
{% endmacro %}


{% macro first_values(stage, column) %}
select count(cell) as cells, count(distinct cell) as distinct_cells
from (select {{ column.sql }} as cell from {{ assoc.source_rows(stage) }} limit 1000) as first_cells
{% endmacro %}


{% macro store_onehot(stage, answers) %}
    {% set columns = stage.roles.item_columns %}
    {% for place in range(columns | length) %}
        {% for found in answers.get("id_" ~ place, []) if not stage.roles.basket_columns
            and found.cells == found.distinct_cells
            and (found.cells >= 5 or (place == 0 and assoc.is_named_as_key(columns[0].name))) %}
            {% do stage.update({"roles": dict(
                stage.roles,
                basket_columns=[columns[place]],
                item_columns=columns[:place] + columns[place + 1:],
            )}) %}
        {% endfor %}
    {% endfor %}
    {% set cells = [] %}
    {% for column in stage.roles.item_columns %}
        {% do cells.append(assoc.presence(column)) %}
    {% endfor %}
    {% set limit = assoc.most_cells() %}
    {% if limit and cells | length + stage.roles.basket_columns | length > limit %}
        {{ return(assoc.refuse(
            "On " ~ adapter.type() ~ " a one-hot source can have at most " ~ assoc.thousands(limit)
            ~ " columns; choose fewer with `columns`, or give the data as `shape` lines or list."
        )) }}
    {% endif %}
    {% set is_blank = assoc.all_null(stage.roles.item_columns | map(attribute="sql") | list) %}
    {% set steps = assoc.row_steps(stage, cells, is_blank) %}
    {# An optimizer has nothing to gain here, and DuckDB's takes time in the square of the width. #}
    {% set steps = assoc.as_written(steps) if cells | length > 200 else steps %}
    {% set texts = [] %}
    {% for column in stage.roles.item_columns %}
        {% do texts.append("cell_" ~ loop.index) if column.kind in ("text", "other") %}
    {% endfor %}
    {% if texts %}
        {% do steps.append(assoc.first_bad_step(
            stage, assoc.basket_rows(stage), "-1 in (" ~ texts | join(", ") ~ ")",
            assoc.numbered("cell_#", cells | length)
        )) %}
    {% endif %}
    {{ return(assoc.continue_with(assoc.finish_onehot, steps)) }}
{% endmacro %}


{# 1 if the item is there, 0 or null if it is not, and -1 if the cell says neither. #}
{% macro presence(column) -%}
    {% set cell = column.sql -%}
    cast(case
    {% if column.kind == "boolean" %} when {{ cell }} then 1
    {% elif column.kind in ("number", "float") %}
        when {{ cell }} > 0 and not {{ assoc.is_missing(column) }} then 1
    {% else %}
        {% set text, words = assoc.as_text(cell), assoc.yes_and_no() %}
        {% if column.get("missing") %} when {{ assoc.is_missing(column) }} then 0{% endif %}
        when {{ text }} = '0' then 0
        when {{ text }} = '1' then 1
        when {{ text }} is null then 0
        when lower(trim({{ text }})) in ('{{ words.yes | join("', '") }}') then 1
        when lower(trim({{ text }})) in ('', '{{ words.no | join("', '") }}') then 0
        when {{ assoc.matches(text, "^(-[0-9.,]+|[0.,]+)$") }} then 0
        when {{ assoc.matches(text, "^[0-9.,]+$") }} then 1
        else -1
    {% endif %}
    end as smallint)
{%- endmacro %}


{% macro finish_onehot(stage, answers) %}
    {% set items = [] %}
    {% for column in assoc.without_case_marks(stage.roles.item_columns) %}
        {% if answers.get("bad") and answers.bad[0]["cell_" ~ loop.index] == -1 %}
            {{ return(assoc.refuse(
                assoc.row_label(stage, answers.bad[0]) ~ " has neither yes, no nor a count in "
                ~ column.name ~ "; name an id column with `basket`, choose the items with"
                ~ " `columns`, or give `shape` table for categories."
            )) }}
        {% endif %}
        {% do items.append(
            {"when": "cell_" ~ loop.index ~ " = 1", "then": assoc.text_literal(column.name)}
        ) %}
    {% endfor %}
    {# Most cells say no, so the lines are far quicker to scan again than the rows. #}
    {{ return(assoc.continue_with(assoc.finish_rows,
        assoc.create_steps(stage, "lines", assoc.cell_lines(stage, items))
        + assoc.line_steps(stage, "select * from " ~ assoc.work_table(stage, "lines"), "text")
    )) }}
{% endmacro %}
