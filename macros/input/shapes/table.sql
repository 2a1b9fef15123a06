{# Shape `table`: each cell becomes the item column=value. Numbers with many values are first cut
   into ranges that hold about equally many rows. A table that stored rules are applied to takes
   their ranges and their spelling of the columns' names instead, from run.settings.ranges. #}

{% macro read_table(run) %}
    {% set cells, spellings = [], [] %}
    {% do run.update({"item_columns": assoc.as_stored(run.item_columns, run.settings)}) %}
    {% for column in run.item_columns %}
        {% do cells.append(assoc.or_null(column, column.sql)) %}
    {% endfor %}
    {% set steps = assoc.row_steps(run, cells, assoc.all_null(cells)) %}
    {% for column in run.item_columns %}
        {% if column.kind == "text"
            or (column.kind in ("number", "float") and run.settings.bins != 0) %}
            {% do spellings.append(assoc.column_spelling(run, loop.index)) %}
        {% endif %}
    {% endfor %}
    {% if spellings %}
        {% do steps.append(assoc.read_step("spellings", spellings | join(" union all "))) %}
    {% endif %}
    {{ return(assoc.continue_with(assoc.choose_bins, steps)) }}
{% endmacro %}


{% macro as_stored(columns, settings) %}
    {% set named = [] %}
    {% for column in assoc.without_case_marks(columns) %}
        {% set stored = [] %}
        {% for name, ranges in (settings.get("ranges") or {}).items() %}
            {% do stored.append({"name": name, "ranges": ranges}) %}
        {% endfor %}
        {% set found = assoc.columns_named(stored, column.name) %}
        {% do named.append(dict(column, **found[0]) if found else column) %}
    {% endfor %}
    {{ return(named) }}
{% endmacro %}


{# It leaves run.ranges, each column's [low, high] pairs, and SQL on a stored row: run.cell_values
   for what follows each column's =, and run.cell_items for the whole items. #}
{% macro finish_table(run, answers) %}
    {% do run.update({"ranges": {}, "cell_values": [], "cell_items": [], "item_type": "text"}) %}
    {% for column in run.item_columns %}
        {% set plain = assoc.plain_text(dict(column, sql="cell_" ~ loop.index)) %}
        {% set plain = assoc.boolean_text(plain) if loop.index in run.booleans else plain %}
        {% set ranges = column.get("ranges", []) | list %}
        {% for bin in answers.get("bins", []) | selectattr("place", "eq", loop.index)
            | sort(attribute="low") %}
            {% do ranges.append([bin.low, bin.high]) %}
        {% endfor %}
        {% set value = assoc.binned(column, run.numbers[loop.index], ranges, plain)
            if loop.index in run.numbers and ranges else plain %}
        {% do run.ranges.update({column.name: ranges}) %}
        {% do run.cell_values.append(value) %}
        {% do run.cell_items.append(assoc.quote_text(column.name ~ "=") ~ " || " ~ value) %}
    {% endfor %}
    {% set plan = assoc.finish_rows(
        run, assoc.unpivoted(run, run.cell_items), "text", item_lines=assoc.value_counts(run)
    ) %}
    {# With an = in a name, two columns could give the same item. #}
    {% set names = run.item_columns | map(attribute="name") | list %}
    {% if not run.basket_columns and "=" not in names | join and names | unique | list == names %}
        {% do run.update({"row_lines": run.lines}) %}
    {% endif %}
    {{ return(plan) }}
{% endmacro %}


{# A placeholder among the booleans stays as it is. #}
{% macro boolean_text(text) -%}
    case lower({{ text }}) when 'true' then 'true' when 'false' then 'false' else {{ text }} end
{%- endmacro %}


{# Counting a column at a time spares making the text of every item.
   Output: item, line_count.
   Grain:  one row per item. #}
{% macro value_counts(run) %}
select {{ assoc.bytewise("item") }} as item, cast(sum(line_count) as bigint) as line_count
from (
    {% for column in run.item_columns %}
    {{ "union all" if not loop.first }}
    select {{ assoc.quote_text(column.name ~ "=") }} || cell_value as item, count(*) as line_count
    from (
        select {{ assoc.bytewise(run.cell_values[loop.index0]) }} as cell_value
        from {{ assoc.basket_rows(run) }} as basket_rows
    ) as cells
    group by cell_value
    {% endfor %}
) as per_column
where item is not null
group by 1
{% endmacro %}
