{# Lines per item, and the rows that are left out.
   Output: item, line_count, rows_read, rows_without_basket.
   Grain:  one row per value of the item column, missing values included. #}
{% macro item_lines(run) %}
select
    item,
    case when {{ assoc.is_missing(run.item) }} then 0 else rows_with_basket end as line_count,
    rows_read,
    rows_read - rows_with_basket as rows_without_basket
from (
    select item, count(*) as rows_read, count(case when has_basket then 1 end) as rows_with_basket
    from {{ run.lines }} as all_lines
    group by item
) as item_rows
{% endmacro %}


{% macro line_totals(run) %}
select
    sum(rows_read) as rows_read,
    sum(rows_without_basket) as rows_without_basket,
    sum(line_count) as line_count,
    count(case when line_count > 0 then 1 end) as item_count
from {{ assoc.work_table(run, "item_lines") }}
{% endmacro %}


{# The number of baskets, or of those that hold the item with the most lines. #}
{% macro count_baskets(run, of_top_item=false) %}
select count(*) as basket_count
from (
    select distinct {{ assoc.basket_key(run) }}
    from {{ assoc.usable_lines(run) }} as usable
    {% if of_top_item %}
    where item in (
        select item from (
            select item from {{ assoc.work_table(run, "item_lines") }}
            order by line_count desc limit 1
        ) as top_item
    )
    {% endif %}
) as baskets
{% endmacro %}


{# Number the items that can be frequent, rarest first. An item has at least as many lines as
   baskets, so none is lost; repeated lines only let a few more through to the exact count.
   Output: item, item_id, code (from 0), line_count.
   Grain:  one row per item with at least `least` lines. #}
{% macro coded_items(run, least) %}
select
    item,
    {{ assoc.item_id("item") }} as item_id,
    cast(row_number() over (order by line_count, item) - 1 as integer) as code,
    line_count
from {{ assoc.work_table(run, "item_lines") }}
where line_count >= {{ least }}
{% endmacro %}
