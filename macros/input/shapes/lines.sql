{# Shape `lines`: a row per basket and item. This is the common case, so one pass counts both the
   rows that are left out and the lines of each item. #}

{% macro read_lines(run) %}
    {% set column = run.item_column %}
    {% set select = "select " ~ assoc.key_cells(run) ~ ", " ~ assoc.cell_value(column)
        ~ " as item from " ~ assoc.source_rows(run) %}
    {# Lines are scanned a few times. They are stored only if the source must be read once. #}
    {% set steps = assoc.create_steps(run, "lines", select) if run.source.costly else [] %}
    {% do run.source_tables.extend(["lines"] if steps else []) %}
    {% do run.update({
        "keyed_rows": assoc.work_table(run, "lines") if steps else "(" ~ select ~ ")",
        "item": dict(column, sql="item"),
        "lacks_items": assoc.is_missing(column),
    }) %}
    {{ return(assoc.continue_with(assoc.keep_usable_lines,
        steps
        + assoc.create_steps(run, "item_lines", assoc.item_rows(run))
        + [assoc.read_step("totals", assoc.line_totals(run))]
    )) }}
{% endmacro %}


{% macro keep_usable_lines(run, answers) %}
    {% set totals = assoc.counts_of(answers.totals[0]) %}
    {% set lines %}
    (
        select {{ assoc.basket_key(run) }}, item
        from {{ run.keyed_rows }} as keyed_rows
        where {{ "has_basket" if totals.rows_without_basket else "true" }}
        {% if totals.rows_without_item %} and not {{ assoc.is_missing(run.item) }}{% endif %}
    )
    {% endset %}
    {% do run.update({"lines": lines, "totals": totals}) %}
    {# Product names have commas too, but then baskets have several lines. #}
    {% set in_doubt = totals.listlike_lines > totals.line_count / 2 and totals.line_count > 1 %}
    {{ return(assoc.continue_with(
        assoc.refuse_lists,
        [assoc.read_step("baskets", assoc.count_baskets(run))] if in_doubt else []
    )) }}
{% endmacro %}


{% macro refuse_lists(run, answers) %}
    {% if answers and answers.baskets[0].basket_count == run.totals.line_count %}
        {{ return(assoc.refuse(
            "Each basket has one row, and " ~ run.item_column.name ~ " holds several items; give"
            ~ " `shape` list."
        )) }}
    {% endif %}
    {{ return(assoc.check_totals(run, {"totals": [run.totals]})) }}
{% endmacro %}


{# Output: item, line_count, rows_kept, rows_without_basket.
   Grain:  one row per value of the item column, missing values included. #}
{% macro item_rows(run) %}
select
    item,
    case when {{ assoc.is_missing(run.item) }} then 0 else rows_with_basket end as line_count,
    rows_kept,
    rows_kept - rows_with_basket as rows_without_basket
from (
    select item, count(*) as rows_kept, count(case when has_basket then 1 end) as rows_with_basket
    from {{ run.keyed_rows }} as keyed_rows
    group by item
) as item_rows
{% endmacro %}


{% macro line_totals(run) %}
select
    sum(rows_kept) as rows_kept,
    sum(rows_without_basket) as rows_without_basket,
    sum(rows_kept - rows_without_basket - line_count) as rows_without_item,
    {% if run.item.kind == "text" %}
    sum(case
        when item like '%,%' or item like '%;%' or item like '%|%' or item like '{"%'
            then line_count
    end) as listlike_lines,
    {% else %}
    0 as listlike_lines,
    {% endif %}
    {{ assoc.item_totals() }}
from {{ assoc.work_table(run, "item_lines") }}
{% endmacro %}


{% macro item_totals() -%}
    sum(line_count) as line_count, count(case when line_count > 0 then 1 end) as item_count
{%- endmacro %}
