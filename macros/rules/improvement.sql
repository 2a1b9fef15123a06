{# A rule's improvement is its confidence less the highest of its more general rules: those with
   the same consequent and a part of its antecedent, whether or not they meet the thresholds. #}

{% macro needs_improvement(settings) %}
    {{ return(settings.non_redundant or "improvement" in (settings.measures or [])) }}
{% endmacro %}


{# With one item on the left, no rule is more general, and the improvement is the confidence. #}
{% macro split_improvement() -%}
    {% set counts = assoc.split_counts() -%}
    ({{ assoc.confidence(counts[0], counts[1]) }} - coalesce(generals.best_confidence, 0))
{%- endmacro %}


{# Common table expressions after `splits`, for antecedents of up to `widest` items. The last is
   `generals`.
   Output: segment_id if there are segments, antecedent_id, consequent_id, best_confidence.
   Grain:  one row per split that has a more general rule. #}
{% macro general_rules(itemsets, settings, widest) %}
{% set largest_part = [widest - 1, 1] | max %}
parts_1 as (
    select {{ assoc.segment_of(settings, "members") }} itemset_id, set_size, item_id as part_id, item_id
    from ({{ assoc.member_ids(itemsets, settings, "between 2 and " ~ widest) }}) as members
    where itemset_id in (select antecedent_id from splits)
),
{% for size in range(2, largest_part + 1) %}
parts_{{ size }} as ({{ assoc.larger_parts(settings, size) }}),
{% endfor %}
generals as (
    select
        {{ assoc.segment_of(settings, "splits") }}
        splits.antecedent_id,
        splits.consequent_id,
        max({{ assoc.confidence("both_sides.basket_count", "part.basket_count") }}) as best_confidence
    from splits
    inner join ({{ assoc.numbered("select * from parts_#", largest_part, " union all ") }}) as parts
        on parts.itemset_id = splits.antecedent_id {{ assoc.and_segment(settings, "parts", "splits") }}
    inner join {{ itemsets }} as part
        on part.itemset_id = parts.part_id {{ assoc.and_segment(settings, "part", "parts") }}
    inner join {{ itemsets }} as both_sides
        on both_sides.itemset_id = {{ assoc.bit_xor("parts.part_id", "splits.consequent_id") }}
        {{ assoc.and_segment(settings, "both_sides", "splits") }}
    group by {{ assoc.segment_of(settings, "splits") }} splits.antecedent_id, splits.consequent_id
)
{% endmacro %}


{# Output: itemset_id, set_size, part_id, item_id (the largest in the part).
   Grain:  one row per antecedent and proper part of it with `size` items. #}
{% macro larger_parts(settings, size) %}
select
    {{ assoc.segment_of(settings, "smaller") }}
    smaller.itemset_id,
    smaller.set_size,
    {{ assoc.bit_xor("smaller.part_id", "added.item_id") }} as part_id,
    added.item_id
from parts_{{ size - 1 }} as smaller
inner join parts_1 as added
    on added.itemset_id = smaller.itemset_id and added.item_id > smaller.item_id
    {{ assoc.and_segment(settings, "added", "smaller") }}
where smaller.set_size > {{ size }}
{% endmacro %}
