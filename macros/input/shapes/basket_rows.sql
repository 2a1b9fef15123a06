{# What the shapes share in which a basket can be empty. Each stores the cells that it needs in the
   work table `rows`, looks at them, and ends with a query for its lines.
   Columns: basket_1 ... basket_n (if there is a key), has_basket, has_items, cell_1 ... cell_m,
            and id_1 ... id_k for the columns that only name a row.
   Grain:   one row per source row. #}

{# Input: an expression for each cell, and one that is true where a row says nothing at all. #}
{% macro row_steps(stage, cells, lacks_items) %}
    {% do stage.update({
        "lacks_items": lacks_items,
        "cell_count": cells | length,
        "keyed_rows": assoc.work_table(stage, "rows"),
    }) %}
    {% set select %}
    select
        {{ assoc.key_cells(stage.roles) }},
        {{ assoc.row_number_cell() }}
        not ({{ lacks_items }}) as has_items
        {% for column in stage.roles.id_columns %},
        {{ column.sql }} as id_{{ loop.index }}
        {% endfor %}
        {% for cell in cells %},
        {{ cell }} as cell_{{ loop.index }}
        {% endfor %}
    from {{ assoc.source_rows(stage) }}
    {# Spreadsheets save empty rows as delimiters alone. Ranked, they would pass for outliers. #}
    {% if stage.source.get("skips_empty_rows") %}
    where case
        {% for column in stage.roles.columns %}
        when not {{ assoc.is_missing(column) }} then true
        {% endfor %}
    end
    {% endif %}
    {% endset %}
    {{ return(assoc.in_source_order(assoc.create_steps(stage, "rows", select))) }}
{% endmacro %}


{# The key, for a select list on that table. Without one, a row's number is its key. #}
{% macro basket_row_key(stage) %}
    {% set key = assoc.key_names(stage.roles) %}
    {% set last = key[-1] if stage.roles.basket_columns
        else assoc.row_number() ~ " as " ~ key[-1] %}
    {{ return((key[:-1] + [last]) | join(", ")) }}
{% endmacro %}


{# The rows that are baskets, for a from clause.
   Output: basket_1 ... basket_n, cell_1 ... cell_m. #}
{% macro basket_rows(stage) -%}
    (
        select
            {{ assoc.basket_row_key(stage) }},
            {{ assoc.numbered("cell_#", stage.cell_count) }}
        from {{ assoc.work_table(stage, "rows") }}
        where has_basket and has_items
    )
{%- endmacro %}


{# A query with a line per basket row and entry of `items`, which are as for unpivoted. #}
{% macro cell_lines(stage, items) %}
    {{ return(assoc.unpivoted(assoc.basket_rows(stage), assoc.key_names(stage.roles), items)) }}
{% endmacro %}


{# Take a query of (basket_1 ... basket_n, item) as the lines, less those whose item is missing.
   `item_counts` may be a quicker query for the number of lines of each item.
   Output: steps that answer "totals", for finish_rows. #}
{% macro line_steps(stage, select, item_type, item_counts=none) %}
    {% set plain = {"sql": "item", "type": item_type, "kind": assoc.type_kind(item_type)} %}
    {% set item = assoc.with_missing_words(plain, assoc.missing_items(stage.settings))
        if stage.settings.shape in ("rows", "list") else plain %}
    {% set value = assoc.cell_value(item if not stage.source.get("has_text_marks") else dict(
        item, sql="replace(item, " ~ assoc.quote_text(assoc.text_mark()) ~ ", '')"
    )) %}
    {% set lines %}
    (
        select {{ assoc.basket_key(stage.roles) }}, {{ value }} as item
            {{ assoc.amount_cell(stage.roles) }}
        from ({{ select }}) as all_lines
        where not {{ assoc.is_missing(item) }}
    )
    {% endset %}
    {% do stage.update({"relation": lines, "item_type": item_type}) %}
    {{ return(
        assoc.create_steps(stage, "item_counts",
            assoc.counts_with_words(select, item, value) if "missing" in item else item_counts or
            "select item, count(*) as line_count from " ~ lines ~ " as usable group by item"
        )
        + [assoc.read_step("totals", assoc.row_totals(stage, "missing" in item))]
    ) }}
{% endmacro %}


{# Output: item, line_count, missing_cells.
   Grain:  one row per item, or word for no value. #}
{% macro counts_with_words(select, item, value) %}
select
    {{ value }} as item,
    cast(sum(case when {{ assoc.is_missing_word(item) }} then 0 else cells end) as bigint)
        as line_count,
    sum(case when {{ assoc.is_missing_word(item) }} then cells end) as missing_cells
from (
    select {{ assoc.cell_value(item) }} as item, count(*) as cells
    from ({{ select }}) as all_lines
    where not {{ assoc.is_missing(dict(item, missing=none)) }}
    group by 1
) as spellings
group by 1
{% endmacro %}


{# The last phase of a shape that has run its line_steps. Keywords are as for finish_shape. #}
{% macro finish_rows(stage, answers) %}
    {% do stage.update({"totals": assoc.counts_of(answers.totals[0])}) %}
    {{ return(assoc.finish_shape(
        stage, baskets=assoc.basket_rows(stage), basket_count=stage.totals.basket_count, **kwargs
    )) }}
{% endmacro %}


{% macro row_totals(stage, has_words) %}
select *
from (
    select
        count(*) as rows_kept,
        count(case when not has_basket then 1 end) as rows_without_basket,
        count(case when has_basket and not has_items then 1 end) as rows_without_item
    from {{ assoc.work_table(stage, "rows") }}
) as row_totals
cross join (
    select count(*) as basket_count
    from (
        select {{ "distinct" if stage.roles.basket_columns }} {{ assoc.basket_key(stage.roles) }}
        from {{ assoc.basket_rows(stage) }} as basket_rows
    ) as baskets
) as basket_totals
cross join (
    select {{ assoc.item_totals() }}{{ ", sum(missing_cells) as missing_cells" if has_words }}
    from {{ assoc.work_table(stage, "item_counts") }}
) as item_totals
{% endmacro %}


{# A step that answers "bad" with the first row of a relation where a condition holds. #}
{% macro first_bad_step(stage, relation, condition, shown) %}
    {{ return(assoc.read_step("bad",
        "select " ~ assoc.basket_key(stage.roles) ~ ", " ~ shown ~ " from " ~ relation
        ~ " as checked where " ~ condition ~ " order by " ~ assoc.basket_key(stage.roles)
        ~ " limit 1"
    )) }}
{% endmacro %}


{# Describe that row for an error message. #}
{% macro row_label(stage, row) %}
    {% set parts = [] %}
    {% for column in stage.roles.segment_columns + stage.roles.basket_columns %}
        {% do parts.append(column.name ~ " " ~ row["basket_" ~ loop.index]) %}
    {% endfor %}
    {{ return(
        "The row with " ~ parts | join(", ") if stage.roles.basket_columns
        else "Row " ~ row["basket_" ~ assoc.key_size(stage.roles)]
    ) }}
{% endmacro %}
