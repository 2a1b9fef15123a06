{# The commonest items. With segments, an item counts only in those where it is frequent.
   Input:  an itemsets table.
   Output: items (an array of one), basket_count.
   Grain:  one row per item, commonest first, at most `count` of them. #}
{% macro report_items(itemsets, settings, count) %}
{% set items = assoc.shown_items(settings, "items") %}
select {{ items }} as items, basket_count
from (
    select itemset_id, {{ items }}, cast(sum(basket_count) as bigint) as basket_count
    from {{ itemsets }} as itemsets
    where set_size = 1
    group by itemset_id, {{ items }}
) as totals
order by basket_count desc, itemset_id
limit {{ count }}
{% endmacro %}


{# Input:  an itemsets table with segments.
   Output: segment (its id as text), items (an array of one), basket_count.
   Grain:  one row per item among the `count` commonest of each of the largest segments. #}
{% macro report_segment_items(itemsets, settings, segment_count, count) %}
{% set by = settings.by %}
select {{ assoc.as_text("segment_id") }} as segment, items, basket_count
from (
    select
        segment_id,
        {{ assoc.shown_items(settings, "items") }} as items,
        basket_count,
        row_number() over (partition by segment_id order by basket_count desc, itemset_id) as place
    from {{ itemsets }} as itemsets
    where set_size = 1 and segment_id in (
        select segment_id
        from ({{ assoc.report_largest_segments(itemsets, by, segment_count) }}) as largest
    )
) as placed
where place <= {{ count }}
order by segment_id, place
{% endmacro %}
