{# The levels that belong to the result. One more may have been counted, to condense the last. #}
{% macro result_levels(run) %}
    {{ return(run.levels[:run.settings.max_size]) }}
{% endmacro %}


{# Output: itemset_id (as users see it), basket_count, and segment_id if there are segments.
   Grain:  one row per itemset of any level. #}
{% macro level_ids(run) %}
{% for level in run.levels %}
{{ "union all" if not loop.first }}
select {{ "segment_id, plain_id as" if run.segments }} itemset_id, basket_count
from {{ assoc.level_table(run, level.size) }}
{% endfor %}
{% endmacro %}


{# Output: the itemsets table.
   Grain:  one row per frequent itemset, and segment. #}
{% macro all_itemsets(run) %}
{% set total = "segments.basket_count" if run.segments else run.basket_count %}
{% set condenses = run.settings.itemsets != "all" %}
{% for level in assoc.result_levels(run) %}
{% set has_supersets = condenses and level.size < run.levels | length %}
{{ "union all" if not loop.first }}
select
    {% for column in run.segment_columns %}
    segments.basket_{{ loop.index }} as {{ assoc.quote_name(column.name) }},
    {% endfor %}
    {{ "frequent.segment_id, frequent.plain_id" if run.segments else "frequent.itemset_id" }}
        as itemset_id,
    {{ assoc.sorted_array(assoc.numbered("item_#", level.size)) }} as items,
    cast({{ level.size }} as integer) as set_size,
    frequent.basket_count,
    {{ assoc.support("frequent.basket_count", total) }} as support,
    cast({{ total }} as bigint) as total_basket_count
    {% if condenses %},
    {{ "supersets.basket_count" if has_supersets else assoc.count_literal(none) }}
        as superset_basket_count
    {% endif %}
from {{ assoc.level_table(run, level.size) }} as frequent
{% if run.segments %}
inner join {{ run.segments }} as segments on segments.segment_id = frequent.segment_id
{% endif %}
{% if has_supersets %}
left join ({{ assoc.commonest_supersets(run, level.size + 1) }}) as supersets
    on supersets.subset_id = frequent.itemset_id
{% endif %}
{% endfor %}
{% endmacro %}


{# Output: subset_id, basket_count (the highest among its frequent supersets of `size`).
   Grain:  one row per itemset of the level below that has such a superset. #}
{% macro commonest_supersets(run, size) %}
select subset_id, max(basket_count) as basket_count
from (
    {{ assoc.numbered(
        "select " ~ assoc.bit_xor("itemset_id", "item_id_@") ~ " as subset_id, basket_count from "
        ~ assoc.level_table(run, size), size, " union all ", mark="@"
    ) }}
) as subsets
group by subset_id
{% endmacro %}


{# Input:  an itemsets table mined with `itemsets` closed or maximal.
   Output: its columns.
   Grain:  one row per itemset of that kind. #}
{% macro condensed_itemsets(itemsets, kind) %}
select *
from {{ itemsets }} as frequent
where superset_basket_count is null
{% if assoc.checked_choice("itemsets", ["closed", "maximal"], kind) == "closed" %}
    or superset_basket_count < basket_count
{% endif %}
{% endmacro %}
