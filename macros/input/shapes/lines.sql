{# Shape `lines`: a row per basket and item. This is the common case, so one pass counts both the
   rows that are left out and the lines of each item. #}

{% macro lines_stage() %}
    {{ return(assoc.shape_stage(assoc.read_lines)) }}
{% endmacro %}


{% macro read_lines(stage) %}
    {% set column, value = stage.roles.item_column, stage.roles.value_column %}
    {% set select = "select " ~ assoc.key_cells(stage.roles) ~ ", " ~ assoc.cell_value(column)
        ~ " as item" ~ (", " ~ value.sql ~ " as amount" if value else "")
        ~ " from " ~ assoc.source_rows(stage) %}
    {# Lines are scanned a few times. They are stored only if the source must be read once. #}
    {% set steps = assoc.create_steps(stage, "lines", select) if stage.source.costly else [] %}
    {% do stage.update({
        "keyed_rows": assoc.work_table(stage, "lines") if steps else "(" ~ select ~ ")",
        "lacks_items": assoc.is_missing(column),
        "item_type": column.type,
    }) %}
    {{ return(assoc.continue_with(assoc.keep_usable_lines,
        steps
        + assoc.create_steps(stage, "item_counts", assoc.item_rows(stage))
        + [assoc.read_step("totals", assoc.line_totals(stage))]
    )) }}
{% endmacro %}


{% macro is_missing_item(stage) %}
    {{ return(assoc.is_missing(dict(stage.roles.item_column, sql="item"))) }}
{% endmacro %}


{% macro keep_usable_lines(stage, answers) %}
    {% set totals = assoc.counts_of(answers.totals[0]) %}
    {% set lines %}
    (
        select {{ assoc.basket_key(stage.roles) }}, item{{ assoc.amount_cell(stage.roles) }}
        from {{ stage.keyed_rows }} as keyed_rows
        where {{ "has_basket" if totals.rows_without_basket else "true" }}
        {% if totals.rows_without_item %} and not {{ assoc.is_missing_item(stage) }}{% endif %}
    )
    {% endset %}
    {% do stage.update({"relation": lines, "totals": totals}) %}
    {# Product names have commas too, but then baskets have several lines. #}
    {% if totals.listlike_lines > totals.line_count / 2 and totals.line_count > 1 %}
        {{ return(assoc.continue_with(assoc.refuse_lists, [
            assoc.read_step("baskets", assoc.count_baskets(dict(stage.roles, relation=lines)))
        ])) }}
    {% endif %}
    {{ return(assoc.finish_shape(stage)) }}
{% endmacro %}


{% macro refuse_lists(stage, answers) %}
    {% if answers.baskets[0].basket_count == stage.totals.line_count %}
        {{ return(assoc.refuse(
            "Each basket has one row, and " ~ stage.roles.item_column.name ~ " holds several items;"
            ~ " give `shape` list."
        )) }}
    {% endif %}
    {{ return(assoc.finish_shape(stage)) }}
{% endmacro %}


{# Output: item, line_count, rows_kept, rows_without_basket.
   Grain:  one row per value of the item column, missing values included. #}
{% macro item_rows(stage) %}
select
    item,
    case when {{ assoc.is_missing_item(stage) }} then 0 else rows_with_basket end as line_count,
    rows_kept,
    rows_kept - rows_with_basket as rows_without_basket
from (
    select item, count(*) as rows_kept, count(case when has_basket then 1 end) as rows_with_basket
    from {{ stage.keyed_rows }} as keyed_rows
    group by item
) as item_rows
{% endmacro %}


{% macro line_totals(stage) %}
select
    sum(rows_kept) as rows_kept,
    sum(rows_without_basket) as rows_without_basket,
    sum(rows_kept - rows_without_basket - line_count) as rows_without_item,
    {% if stage.roles.item_column.kind == "text" %}
    sum(case
        when item like '%,%' or item like '%;%' or item like '%|%' or item like '{"%'
            then line_count
    end) as listlike_lines,
    {% else %}
    0 as listlike_lines,
    {% endif %}
    {{ assoc.item_totals() }}
from {{ assoc.work_table(stage, "item_counts") }}
{% endmacro %}


{% macro item_totals() -%}
    sum(line_count) as line_count, count(case when line_count > 0 then 1 end) as item_count
{%- endmacro %}
