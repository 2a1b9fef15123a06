{# Shape `table`: each cell becomes the item column=value. Numbers with many values are first cut
   into ranges that hold about equally many rows. A table that stored rules are applied to takes
   their ranges and their spelling of the columns' names instead, from settings.ranges. #}

{# Its result's `table` is {rows, row_key, columns, ranges, cell_items, has_numbers}: the work
   table `rows` and SQL for its key, the item columns, their ranges, and SQL for each one's item. #}
{% macro table_stage() %}
    {{ return(assoc.shape_stage(assoc.read_table, {
        "numbers": "SQL for the number in a cell, by the place of each column that is cut.",
        "booleans": "The places of the columns whose booleans need respelling.",
        "ranges": "Each column's [low, high] pairs, by its name.",
        "cell_values": "For each column, SQL on a stored row for what follows the = of its item.",
        "cell_items": "The same for the whole item.",
    })) }}
{% endmacro %}


{% macro read_table(stage) %}
    {% set cells, spellings = [], [] %}
    {% set columns = assoc.as_stored(stage.roles.item_columns, stage.settings) %}
    {% do stage.update({"roles": dict(stage.roles, item_columns=columns)}) %}
    {% for column in stage.roles.item_columns %}
        {% do cells.append(assoc.or_null(column, column.sql)) %}
    {% endfor %}
    {% set steps = assoc.row_steps(stage, cells, assoc.all_null(cells)) %}
    {% for column in stage.roles.item_columns %}
        {% if column.kind == "text"
            or (column.kind in ("number", "float")
                and assoc.bins_of(stage.settings, column) != 0) %}
            {% do spellings.append(assoc.column_spelling(stage, loop.index)) %}
        {% endif %}
    {% endfor %}
    {% if spellings %}
        {% do steps.append(assoc.read_step("spellings", spellings | join(" union all "))) %}
    {% endif %}
    {{ return(assoc.continue_with(assoc.choose_bins, steps)) }}
{% endmacro %}


{# The columns with the ranges that stored rules or cut points give them. #}
{% macro as_stored(columns, settings) %}
    {% set named = [] %}
    {% for column in assoc.without_case_marks(columns) %}
        {% set stored = [] %}
        {% for name, ranges in (settings.get("ranges") or {}).items() %}
            {% do stored.append({"name": name, "ranges": ranges}) %}
        {% endfor %}
        {% set found = assoc.columns_named(stored, column.name) %}
        {% set cuts = assoc.bins_of(settings, column) %}
        {% do named.append(
            dict(column, must_be_numbers=true, **found[0]) if found
            else column if cuts is none or cuts is number
            else dict(column, ranges=assoc.ranges_between(cuts), must_be_numbers=
                column.name | lower in assoc.binned_names(settings) | map("lower") | list
            )
        ) %}
    {% endfor %}
    {{ return(named) }}
{% endmacro %}


{% macro name_table_items(stage, answers) %}
    {% do stage.update({"ranges": {}, "cell_values": [], "cell_items": []}) %}
    {% for column in stage.roles.item_columns %}
        {% set plain = assoc.plain_text(dict(column, sql="cell_" ~ loop.index)) %}
        {% set plain = assoc.boolean_text(plain) if loop.index in stage.booleans else plain %}
        {% set ranges = column.get("ranges", []) | list if loop.index in stage.numbers else [] %}
        {% for bin in answers.get("bins", []) | selectattr("place", "eq", loop.index)
            | sort(attribute="low") %}
            {% do ranges.append([bin.low, bin.high]) %}
        {% endfor %}
        {% set value = assoc.binned(column, stage.numbers[loop.index], ranges, plain)
            if loop.index in stage.numbers and ranges else plain %}
        {% do stage.ranges.update({column.name: ranges}) %}
        {% do stage.cell_values.append(value) %}
        {% do stage.cell_items.append(assoc.quote_text(column.name ~ "=") ~ " || " ~ value) %}
    {% endfor %}
    {{ return(assoc.continue_with(assoc.finish_table, assoc.line_steps(
        stage, assoc.cell_lines(stage, stage.cell_items), "text", assoc.value_counts(stage)
    ))) }}
{% endmacro %}


{# Where each row is a basket, the lines say how to read its items off its cells (see
   counting/masks.sql). With an = in a name, two columns could give the same item. #}
{% macro finish_table(stage, answers) %}
    {% set names = stage.roles.item_columns | map(attribute="name") | list %}
    {% set are_apart = "=" not in names | join and names | unique | list == names %}
    {{ return(assoc.finish_rows(stage, answers, table={
        "rows": assoc.work_table(stage, "rows"),
        "row_key": assoc.basket_row_key(stage),
        "columns": stage.roles.item_columns,
        "ranges": stage.ranges,
        "cell_items": stage.cell_items,
        "has_numbers": stage.numbers | length > 0,
    }, cells={
        "relation": stage.relation,
        "rows": assoc.basket_rows(stage),
        "names": names,
        "cell_values": stage.cell_values,
    } if are_apart and not stage.roles.basket_columns else none)) }}
{% endmacro %}


{# A placeholder among the booleans stays as it is. #}
{% macro boolean_text(text) -%}
    case lower({{ text }}) when 'true' then 'true' when 'false' then 'false' else {{ text }} end
{%- endmacro %}


{# Counting a column at a time spares making the text of every item.
   Output: item, line_count.
   Grain:  one row per item. #}
{% macro value_counts(stage) %}
select {{ assoc.bytewise("item") }} as item, cast(sum(line_count) as bigint) as line_count
from (
    {% for column in stage.roles.item_columns %}
    {{ "union all" if not loop.first }}
    select {{ assoc.quote_text(column.name ~ "=") }} || cell_value as item, count(*) as line_count
    from (
        select {{ assoc.bytewise(stage.cell_values[loop.index0]) }} as cell_value
        from {{ assoc.basket_rows(stage) }} as basket_rows
    ) as cells
    group by cell_value
    {% endfor %}
) as per_column
where item is not null
group by 1
{% endmacro %}
