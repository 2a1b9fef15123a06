{# A group is a segment, or all the rest. The rest have an id of their own, and their counts are
   those of all segments less the one. #}

{% macro rest_id(segment_id) %}
    {{ return(assoc.bit_xor(segment_id, 1)) }}
{% endmacro %}


{# A segment's values as one text. #}
{% macro segment_text(lines, prefix="") %}
    {{ return(assoc.bytewise("(" ~ assoc.numbered(
        assoc.as_text(prefix ~ "basket_#"), lines.segment_columns | length, " || ', ' || "
    ) ~ ")")) }}
{% endmacro %}


{# Output: segment_count, first_segment, and against: the segment that this text means, or null.
   Grain:  one row. #}
{% macro segment_survey(lines, against) %}
{% set text = assoc.segment_text(lines) %}
select
    count(*) as segment_count,
    min({{ text }}) as first_segment,
    {% if against is none %}{{ assoc.text_literal(none) }}{% else %}
    coalesce(
        min(case when {{ assoc.is_one_of(text, [against]) }} then {{ text }} end),
        min(case
            when {{ assoc.plain_spelling("lower(" ~ text ~ ")") }}
                = {{ assoc.quote_text(assoc.plain_name(against) | lower) }} then {{ text }}
        end)
    )
    {% endif %} as against
from (select distinct {{ assoc.segment_key(lines) }} from {{ lines.baskets }} as all_keys)
    as segments
{% endmacro %}


{% macro compares_with_rest(settings) %}
    {{ return(settings.against is none and not settings.period) }}
{% endmacro %}


{# Input:  lines in segments.
   Output: segment_id, its key, against_id, and against: that group's text, or null for the rest.
   Grain:  one row per pair of groups to compare. #}
{% macro group_pairs(lines, settings) %}
{% set text = assoc.segment_text(lines) %}
select * from (
    select
        segment_id,
        {{ assoc.segment_key(lines) }},
        {% if assoc.compares_with_rest(settings) %}
        {{ assoc.rest_id("segment_id") }} as against_id,
        {{ assoc.text_literal(none) }} as against
        {% elif settings.period %}
        lag(segment_id) over (order by {{ text }}) as against_id,
        lag({{ text }}) over (order by {{ text }}) as against
        {% else %}
        max(case when {{ text }} = {{ assoc.quote_text(settings.against) }} then segment_id end)
            over () as against_id,
        {{ assoc.text_literal(settings.against) }} as against
        {% endif %}
    from {{ lines.segments.table }} as segments
) as paired
where against_id <> segment_id
{% endmacro %}


{# Input:  the itemsets to count, and a query for those that a recount found in each segment.
   Output: segment_id, itemset_id, new_basket_count, new_total_basket_count, and with customers
           new_customer_count.
   Grain:  one row per segment and itemset. #}
{% macro segment_counts(lines, itemsets, found) %}
select
    segments.segment_id,
    itemsets.itemset_id,
    coalesce(found.basket_count, 0) as new_basket_count,
    segments.basket_count as new_total_basket_count
    {{ ", coalesce(found.customer_count, 0) as new_customer_count" if lines.customers }}
from {{ lines.segments.table }} as segments
cross join {{ itemsets }} as itemsets
left join ({{ found }}) as found
    on found.segment_id = segments.segment_id and found.itemset_id = itemsets.itemset_id
{% endmacro %}


{# Output: segment_counts for the rest of each segment. Someone who is a customer in several of
           those counts once in each. #}
{% macro rest_counts(lines, counts) %}
select
    {{ assoc.rest_id("segment_id") }} as segment_id,
    itemset_id
    {% for name in ["new_basket_count", "new_total_basket_count"]
        + (["new_customer_count"] if lines.customers else []) %},
    cast(sum({{ name }}) over (partition by itemset_id) - {{ name }} as bigint) as {{ name }}
    {% endfor %}
from {{ counts }} as counts
{% endmacro %}


{# Input:  the segments' table of size classes.
   Output: its columns, for the rest of each segment.
   Grain:  one row per segment, itemset and class in which the rest have a basket. #}
{% macro rest_classes(lines, classes) %}
{% set baskets = "(totals.basket_count - coalesce(own.basket_count, 0))" %}
select
    {{ assoc.rest_id("segments.segment_id") }} as segment_id,
    totals.itemset_id,
    totals.size_class,
    cast({{ baskets }} as bigint) as basket_count,
    {{ assoc.ratio("totals.item_count - coalesce(own.item_count, 0)", assoc.as_double(baskets)) }}
        as mean_size,
    case when own.place = 1 then totals.second_size else totals.largest_size end as largest_size
from {{ lines.segments.table }} as segments
cross join (
    select
        itemset_id,
        size_class,
        sum(basket_count) as basket_count,
        sum(item_count) as item_count,
        max(largest_size) as largest_size,
        max(case when place > 1 then largest_size end) as second_size
    from {{ classes }} as classes
    group by itemset_id, size_class
) as totals
left join {{ classes }} as own
    on own.segment_id = segments.segment_id
    and own.itemset_id = totals.itemset_id
    and own.size_class = totals.size_class
where {{ baskets }} > 0
{% endmacro %}


{# Input:  a query for size classes.
   Output: its columns, item_count (the sum of the sizes), and place, which is 1 for one segment
           that has the largest basket of the class. #}
{% macro placed_classes(classes) %}
select
    classes.*,
    cast(floor(mean_size * basket_count + 0.5) as bigint) as item_count,
    row_number() over (partition by itemset_id, size_class order by largest_size desc) as place
from ({{ classes }}) as classes
{% endmacro %}
