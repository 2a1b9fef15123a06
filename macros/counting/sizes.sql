{# Gathering the baskets is the costliest part of a search, and matching/size_classes.sql would have
   to do it again to learn their sizes. So the search notes what it can on its way:

   histogram    A relation of (basket_size, basket_count). Empty baskets are missing from it.
   item_counts  None, or a relation of (itemset_id, size_class, basket_count) for single items.
   spread       None, or the histogram's size_spread. #}

{# An item that cannot be frequent still takes a place in its baskets, so it gets a code too.
   Input:  SQL for that code, from `place`, which counts such items from 1.
   Output: item, code.
   Grain:  one row per item. #}
{% macro all_item_codes(stage, rare_code) %}
{% set items = assoc.work_table(stage, "items") %}
select item, code from {{ items }} as coded
union all
select item, cast({{ rare_code }} as integer) as code
from (
    select all_items.item, row_number() over (order by all_items.line_count) as place
    from {{ stage.lines.all_item_counts }} as all_items
    left join {{ items }} as coded on coded.item = all_items.item
    where coded.item is null and all_items.line_count > 0
) as rare
{% endmacro %}


{# Input:  a relation with basket_size, and the number of baskets that one of its rows stands for.
   Output: basket_size, basket_count.
   Grain:  one row per size. #}
{% macro size_histogram(baskets, copies) %}
select basket_size, cast(sum({{ copies }}) as bigint) as basket_count
from {{ baskets }} as baskets
group by basket_size
{% endmacro %}


{# Output: size_count, and sized_count, the number of baskets that are not empty.
   Grain:  one row. #}
{% macro size_spread(histogram) %}
select count(*) as size_count, sum(basket_count) as sized_count from {{ histogram }} as histogram
{% endmacro %}


{% macro note_sizes(stage, item_counts=none, spread=none) %}
    {% do stage.update({"sizes": {
        "histogram": assoc.work_table(stage, "histogram"),
        "item_counts": item_counts,
        "spread": spread,
    }}) %}
{% endmacro %}


{# Output: item_counts as above, for sparse baskets. #}
{% macro sparse_class_counts(stage) -%}
(
    select items.item_id as itemset_id, counts.size_class, counts.basket_count
    from {{ assoc.work_table(stage, "tail_counts") }} as counts
    inner join {{ assoc.work_table(stage, "items") }} as items on items.code = counts.code
)
{%- endmacro %}
