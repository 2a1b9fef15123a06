{# What the shapes share in which a basket can be empty. Each stores the cells that it needs in the
   work table `rows`, looks at them, and ends with a query for its lines.
   Columns: basket_1 ... basket_n (if there is a key), has_basket, has_items, cell_1 ... cell_m,
            and id_1 ... id_k for the columns that only name a row.
   Grain:   one row per source row. #}

{# Input: an expression for each cell, and one that is true where a row says nothing at all. #}
{% macro row_steps(run, cells, lacks_items) %}
    {% do run.update({
        "lacks_items": lacks_items,
        "cell_count": cells | length,
        "keyed_rows": assoc.work_table(run, "rows"),
    }) %}
    {% do run.source_tables.append("rows") %}
    {% set select %}
    select
        {{ assoc.key_cells(run) }},
        {{ assoc.row_number_cell() }}
        not ({{ lacks_items }}) as has_items
        {% for column in run.id_columns %},
        {{ column.sql }} as id_{{ loop.index }}
        {% endfor %}
        {% for cell in cells %},
        {{ cell }} as cell_{{ loop.index }}
        {% endfor %}
    from {{ assoc.source_rows(run) }}
    {# Spreadsheets save empty rows as delimiters alone. Ranked, they would pass for outliers. #}
    {% if run.get("ranks_rows") and run.source.get("has_empty_rows") %}
    where case
        {% for column in run.columns %}
        when not {{ assoc.is_missing(column) }} then true
        {% endfor %}
    end
    {% endif %}
    {% endset %}
    {{ return(assoc.in_source_order(assoc.create_steps(run, "rows", select))) }}
{% endmacro %}


{# The key, for a select list on that table. Without one, a row's number is its key. #}
{% macro basket_row_key(run) %}
    {% set key = assoc.basket_key(run).split(", ") %}
    {% set last = key[-1] if run.basket_columns else assoc.row_number() ~ " as " ~ key[-1] %}
    {{ return((key[:-1] + [last]) | join(", ")) }}
{% endmacro %}


{# The rows that are baskets, for a from clause.
   Output: basket_1 ... basket_n, cell_1 ... cell_m. #}
{% macro basket_rows(run) -%}
    (
        select
            {{ assoc.basket_row_key(run) }},
            {{ assoc.numbered("cell_#", run.cell_count) }}
        from {{ assoc.work_table(run, "rows") }}
        where has_basket and has_items
    )
{%- endmacro %}


{# Take a query of (basket_1 ... basket_n, item) as the lines, less those whose item is missing.
   `item_lines` may be a quicker query for the number of lines of each item. #}
{% macro finish_rows(run, select, item_kind, steps=[], item_lines=none) %}
    {% set item = {"sql": "item", "kind": item_kind} %}
    {% set lines %}
    (
        select {{ assoc.basket_key(run) }}, {{ assoc.cell_value(item) }} as item
        from ({{ select }}) as all_lines
        where not {{ assoc.is_missing(item) }}
    )
    {% endset %}
    {% do run.update({"lines": lines, "basket_keys": assoc.basket_rows(run)}) %}
    {{ return(assoc.continue_with(assoc.count_rows,
        steps
        + assoc.create_steps(run, "item_lines", item_lines or
            "select item, count(*) as line_count from " ~ lines ~ " as usable group by item"
        )
        + [assoc.read_step("totals", assoc.row_totals(run))]
    )) }}
{% endmacro %}


{% macro count_rows(run, answers) %}
    {% do run.update({"basket_count": answers.totals[0].basket_count}) %}
    {{ return(assoc.check_totals(run, answers)) }}
{% endmacro %}


{% macro row_totals(run) %}
select *
from (
    select
        count(*) as rows_kept,
        count(case when not has_basket then 1 end) as rows_without_basket,
        count(case when has_basket and not has_items then 1 end) as rows_without_item
    from {{ assoc.work_table(run, "rows") }}
) as row_totals
cross join (
    select count(*) as basket_count
    from (
        select {{ "distinct" if run.basket_columns }} {{ assoc.basket_key(run) }}
        from {{ assoc.basket_rows(run) }} as basket_rows
    ) as baskets
) as basket_totals
cross join (
    select {{ assoc.item_totals() }} from {{ assoc.work_table(run, "item_lines") }}
) as item_totals
{% endmacro %}


{# A step that answers "bad" with the first row of a relation where a condition holds. #}
{% macro first_bad_step(run, relation, condition, shown) %}
    {{ return(assoc.read_step("bad",
        "select " ~ assoc.basket_key(run) ~ ", " ~ shown ~ " from " ~ relation
        ~ " as checked where " ~ condition ~ " order by " ~ assoc.basket_key(run) ~ " limit 1"
    )) }}
{% endmacro %}


{# That row in words. #}
{% macro row_label(run, row) %}
    {% set parts = [] %}
    {% for column in run.segment_columns + run.basket_columns %}
        {% do parts.append(column.name ~ " " ~ row["basket_" ~ loop.index]) %}
    {% endfor %}
    {{ return(
        "The row with " ~ parts | join(", ") if run.basket_columns
        else "Row " ~ row["basket_" ~ assoc.key_size(run)]
    ) }}
{% endmacro %}
