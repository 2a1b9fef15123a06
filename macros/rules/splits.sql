{# Splits of itemsets into an antecedent and a consequent that reach min_confidence.
   Columns: segment_id if there are segments, itemset_id, set_size, antecedent_size, basket_count,
            antecedent_id, consequent_id, last_item_id (the largest item id in the consequent).
   Grain:   one row per split. #}

{# Common table expressions that end with `splits`, for consequents of up to `deepest` items. #}
{% macro all_splits(itemsets, settings, deepest) %}
    {{ return(adapter.dispatch("all_splits", "assoc")(itemsets, settings, deepest)) }}
{% endmacro %}

{% macro default__all_splits(itemsets, settings, deepest) %}
splits_1 as ({{ assoc.one_item_splits(itemsets, settings) }}),
{% for size in range(2, deepest + 1) %}
splits_{{ size }} as ({{ assoc.larger_splits(itemsets, settings, size) }}),
{% endfor %}
splits as ({{ assoc.numbered("select * from splits_#", deepest, " union all ") }})
{% endmacro %}


{# Output: segment_id if there are segments, itemset_id, set_size, basket_count, item_id, item.
   Grain:  one row per item of each itemset whose size meets a condition. #}
{% macro member_ids(itemsets, settings, size_condition) %}
{% set kept = assoc.segment_id_column(settings) + ["itemset_id", "set_size", "basket_count"] %}
{% set sized = "(select * from " ~ itemsets ~ " as sized where set_size " ~ size_condition ~ ")" %}
select members.*, singles.itemset_id as item_id
from ({{ assoc.exploded(
    assoc.streamed(sized, "itemset_id"), kept, "items", "item"
) }}) as members
inner join (
    select
        {{ assoc.segment_of(settings, "sets") }}
        itemset_id,
        {{ assoc.element_at("items", 1) }} as item
    from {{ itemsets }} as sets
    where {{ assoc.rare_condition("set_size = 1") }}
) as singles on singles.item = members.item {{ assoc.and_segment(settings, "singles", "members") }}
{% endmacro %}


{% macro one_item_splits(itemsets, settings) %}
select
    {{ assoc.segment_of(settings, "members") }}
    members.itemset_id,
    members.set_size,
    members.set_size - 1 as antecedent_size,
    members.basket_count,
    antecedent.itemset_id as antecedent_id,
    members.item_id as consequent_id,
    members.item_id as last_item_id
from ({{ assoc.member_ids(itemsets, settings, "> 1") }}) as members
inner join {{ itemsets }} as antecedent
    on antecedent.itemset_id = {{ assoc.bit_xor("members.itemset_id", "members.item_id") }}
    {{ assoc.and_segment(settings, "antecedent", "members") }}
where {{ assoc.is_confident("members.basket_count", settings) }}
{% if settings.get("consequent_item") %}
    and {{ assoc.is_one_of("members.item", settings.consequent_item) }}
{% endif %}
{% endmacro %}


{# Moving an item to the consequent never raises confidence. So a confident split is a smaller
   confident split plus an item that is a confident consequent by itself. #}
{% macro larger_splits(itemsets, settings, size) %}
select
    {{ assoc.segment_of(settings, "smaller") }}
    smaller.itemset_id,
    smaller.set_size,
    smaller.antecedent_size - 1 as antecedent_size,
    smaller.basket_count,
    antecedent.itemset_id as antecedent_id,
    {{ assoc.bit_xor("smaller.consequent_id", "moved.consequent_id") }} as consequent_id,
    moved.consequent_id as last_item_id
from splits_{{ size - 1 }} as smaller
inner join splits_1 as moved
    on moved.itemset_id = smaller.itemset_id and moved.consequent_id > smaller.last_item_id
    {{ assoc.and_segment(settings, "moved", "smaller") }}
inner join {{ itemsets }} as antecedent
    on antecedent.itemset_id = {{ assoc.bit_xor("smaller.antecedent_id", "moved.consequent_id") }}
    {# The two are equal. Given just one, a planner may join its whole segment first. #}
    {% if settings.get("by") %}
    and antecedent.segment_id = least(smaller.segment_id, moved.segment_id)
    {% endif %}
where {{ assoc.is_confident("smaller.basket_count", settings) }}
{% endmacro %}
