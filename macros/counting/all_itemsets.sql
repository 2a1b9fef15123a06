{# Output: itemset_id (as users see it), basket_count, and segment_id if there are segments.
   Grain:  one row per itemset of any level. #}
{% macro level_ids(search) %}
{% for level in search.levels %}
{{ "union all" if not loop.first }}
select {{ "segment_id, plain_id as" if search.lines.segments }} itemset_id, basket_count
from {{ level.table }}
{% endfor %}
{% endmacro %}


{# Input:  a search, and optionally the result of customer_counts_stage.
   Output: the itemsets table.
   Grain:  one row per frequent itemset, and segment. #}
{% macro all_itemsets(search, settings, customer_counts=none) %}
    {{ return(assoc.with_product_columns(
        assoc.counted_itemsets(search, settings, customer_counts), search, settings
    )) }}
{% endmacro %}


{% macro counted_itemsets(search, settings, customer_counts) %}
{% set lines = search.lines %}
{% set total = "segments.basket_count" if lines.segments else lines.basket_count %}
{% set condenses = settings.itemsets != "all" %}
{# One level beyond max_size may have been counted, to tell which itemsets of the last level are
   closed or maximal. #}
{% for level in search.levels[:settings.max_size] %}
{% set has_supersets = condenses and level.size < search.levels | length %}
{{ "union all" if not loop.first }}
select
    {% for column in lines.segment_columns %}
    segments.basket_{{ loop.index }} as {{ assoc.quote_name(column.name) }},
    {% endfor %}
    {{ "frequent.segment_id, frequent.plain_id" if lines.segments else "frequent.itemset_id" }}
        as itemset_id,
    {{ assoc.sorted_array(assoc.numbered("item_#", level.size)) }} as items,
    cast({{ level.size }} as integer) as set_size,
    frequent.basket_count,
    {{ assoc.support("frequent.basket_count", total) }} as support,
    cast({{ total }} as bigint) as total_basket_count
    {% if customer_counts %},
    customers.customer_count
    {% endif %}
    {% if condenses %},
    {{ "supersets.basket_count" if has_supersets else assoc.count_literal(none) }}
        as superset_basket_count
    {% endif %}
from {{ level.table }} as frequent
{% if lines.segments %}
inner join {{ lines.segments.table }} as segments on segments.segment_id = frequent.segment_id
{% endif %}
{% if customer_counts %}
inner join {{ customer_counts }} as customers on customers.itemset_id = frequent.itemset_id
{% endif %}
{% if has_supersets %}
left join ({{ assoc.commonest_supersets(search.levels[level.size]) }}) as supersets
    on supersets.subset_id = frequent.itemset_id
{% endif %}
{% endfor %}
{% endmacro %}


{# Output: subset_id, basket_count (the highest among its frequent supersets in this level).
   Grain:  one row per itemset of the level below that has such a superset. #}
{% macro commonest_supersets(level) %}
select subset_id, max(basket_count) as basket_count
from ({{ assoc.subsets_of(level) }}) as subsets
group by subset_id
{% endmacro %}


{# Output: subset_id, the id of an itemset less one item, and its own itemset_id and basket_count.
           With `kept`, the subset is cut to that many of its rarest items.
   Grain:  one row per itemset of the level and item. #}
{% macro subsets_of(level, kept=none) %}
{% set places = range(1, level.size + 1) | list %}
{% for moved in places %}
{% set subset = {"id": "itemset_id"} %}
{% for place in [moved] + (places | reject("eq", moved) | list)[kept or level.size:] %}
    {% do subset.update({"id": assoc.bit_xor(subset.id, "item_id_" ~ place)}) %}
{% endfor %}
{{ "union all" if not loop.first }}
select {{ subset.id }} as subset_id, itemset_id, basket_count from {{ level.table }}
{% endfor %}
{% endmacro %}


{# Input:  an itemsets table mined with `itemsets` closed or maximal.
   Output: its columns.
   Grain:  one row per itemset of that kind. #}
{% macro condensed_itemsets(itemsets, kind) %}
select *
from {{ assoc.table_name(itemsets) }} as frequent
where superset_basket_count is null
{% if assoc.checked_choice("itemsets", ["closed", "maximal"], kind) == "closed" %}
    or superset_basket_count < basket_count
{% endif %}
{% endmacro %}
