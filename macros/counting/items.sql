{# The number of baskets, or of those that hold the item with the most lines. #}
{% macro count_baskets(run, of_top_item=false) %}
select count(*) as basket_count
from (
    select distinct {{ assoc.basket_key(run) }}
    from {{ run.lines }} as usable
    {% if of_top_item %}
    where item in (
        select item from (
            select item from {{ run.item_lines }} as all_items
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
    {% if run.segments %},
    label, segment_id, min_count, {{ assoc.item_id("label") }} as plain_id
    {% endif %}
from {{ run.item_lines }} as all_items
where line_count >= {{ least }}
{% endmacro %}


{# Output: the `grouping` columns, basket_count.
   Grain:  one row per item, or whatever else `grouping` says. #}
{% macro exact_item_counts(run, grouping="item") %}
select {{ grouping }}, count(*) as basket_count
from (select distinct {{ assoc.basket_key(run) }}, item from {{ run.lines }} as usable) as holdings
where item in (select item from {{ run.item_lines }} as all_items)
group by {{ grouping }}
{% endmacro %}
