{# Trino plans a common table expression anew for each use, so a chain of them soon passes its limit
   of 150 stages. These versions list the subsets of an array instead, in the same few stages for
   rules of any size. #}

{# Input:  a query of members with an item_id, its columns to keep, and a size.
   Output: those, subset_id, subset_size.
   Grain:  one row per group of members and subset of at most that size, the empty one too. #}
{% macro id_subsets(members, kept, largest) %}
{% set subset = "row(id bigint, size integer)" %}
select {{ kept }}, subsets.subset_id, subsets.subset_size
from (
    select {{ kept }}, array_agg(item_id) as ids from ({{ members }}) as members group by {{ kept }}
) as gathered
cross join unnest(reduce(
    ids,
    array[cast(row(0, 0) as {{ subset }})],
    (so_far, added) -> so_far || transform(
        filter(so_far, part -> part.size < {{ largest }}),
        part -> cast(row(bitwise_xor(part.id, added), part.size + 1) as {{ subset }})
    ),
    so_far -> so_far
)) as subsets (subset_id, subset_size)
{% endmacro %}


{# Only an item that is a confident consequent by itself can be part of a larger one. #}
{% macro trino__all_splits(itemsets, settings, deepest) %}
{% if deepest == 1 %}
    {{ return(assoc.default__all_splits(itemsets, settings, deepest)) }}
{% endif %}
{% set kept = assoc.segment_id_column(settings) + ["itemset_id", "set_size", "basket_count"] %}
{% set movable = "select singles.*, consequent_id as item_id from ("
    ~ assoc.one_item_splits(itemsets, settings) ~ ") as singles" %}
splits as (
    select
        parts.{{ kept | join(", parts.") }},
        antecedent.set_size as antecedent_size,
        antecedent.itemset_id as antecedent_id,
        parts.subset_id as consequent_id
    from ({{ assoc.id_subsets(movable, kept | join(", "), deepest) }}) as parts
    inner join {{ itemsets }} as antecedent
        on antecedent.itemset_id = {{ assoc.bit_xor("parts.itemset_id", "parts.subset_id") }}
        {{ assoc.and_segment(settings, "antecedent", "parts") }}
    where parts.subset_size > 0 and {{ assoc.is_confident("parts.basket_count", settings) }}
)
{% endmacro %}


{% macro trino__general_rules(itemsets, settings, widest) %}
{% set kept = (assoc.segment_id_column(settings) + ["itemset_id"]) | join(", ") %}
{% set key = assoc.segment_of(settings, "splits") ~ " splits.antecedent_id, splits.consequent_id" %}
generals as (
    select
        {{ key }},
        max({{ assoc.confidence("both_sides.basket_count", "part.basket_count") }})
            as best_confidence
    from splits
    inner join ({{ assoc.id_subsets(
        assoc.member_ids(itemsets, settings, "between 2 and " ~ widest), kept, widest
    ) }}) as parts
        on parts.itemset_id = splits.antecedent_id
        {{ assoc.and_segment(settings, "parts", "splits") }}
    inner join {{ itemsets }} as part
        on part.itemset_id = parts.subset_id {{ assoc.and_segment(settings, "part", "splits") }}
    inner join {{ itemsets }} as both_sides
        on both_sides.itemset_id = {{ assoc.bit_xor("parts.subset_id", "splits.consequent_id") }}
        {{ assoc.and_segment(settings, "both_sides", "splits") }}
    where parts.subset_id <> splits.antecedent_id
    group by {{ key }}
)
{% endmacro %}
