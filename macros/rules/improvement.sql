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
   `generals`. An antecedent has exponentially many parts, but rules share them. So this lists
   each rule's parents (the rules with one item less), then theirs, and so on, and passes the best
   confidence back from the shortest to the longest.
   Output: segment_id if there are segments, antecedent_id, consequent_id, best_confidence.
   Grain:  one row per split, or more general rule, that has several items on the left. #}
{% macro general_rules(itemsets, settings, widest) %}
    {{ return(adapter.dispatch("general_rules", "assoc")(itemsets, settings, widest)) }}
{% endmacro %}

{% macro default__general_rules(itemsets, settings, widest) %}
{% set sizes = range(2, [widest, 2] | max + 1) | list %}
{% for size in sizes | reverse %}
parents_{{ size }} as ({{ assoc.parent_rules(itemsets, settings, size, loop.first) }}),
{% endfor %}
{% for size in sizes %}
generals_{{ size }} as ({{ assoc.best_generals(itemsets, settings, size) }}),
{% endfor %}
generals as (
    {% for size in sizes %}
    {{ "union all" if not loop.first }} select * from generals_{{ size }}
    {% endfor %}
)
{% endmacro %}


{# Output: antecedent_id, consequent_id, part_id (the antecedent less one item).
   Grain:  one row per item on the left of each split, or longer rule's parent, that has `size`. #}
{% macro parent_rules(itemsets, settings, size, is_widest) %}
select
    {{ assoc.segment_of(settings, "compared") }}
    compared.antecedent_id,
    compared.consequent_id,
    {{ assoc.bit_xor("compared.antecedent_id", "members.item_id") }} as part_id
from (
    select {{ "distinct" if not is_widest }} * from (
        select {{ assoc.segment_of(settings, "splits") }} antecedent_id, consequent_id
        from splits
        where antecedent_size = {{ size }}
        {% if not is_widest %}
        union all
        select {{ assoc.segment_of(settings, "longer") }} part_id, consequent_id
        from parents_{{ size + 1 }} as longer
        {% endif %}
    ) as sides
) as compared
inner join ({{ assoc.member_ids(itemsets, settings, "= " ~ size) }}) as members
    on members.itemset_id = compared.antecedent_id
    {{ assoc.and_segment(settings, "members", "compared") }}
{% endmacro %}


{# Output: the rows of `generals` with `size` items on the left. #}
{% macro best_generals(itemsets, settings, size) %}
{% set key = assoc.segment_of(settings, "parents")
    ~ " parents.antecedent_id, parents.consequent_id" %}
{% set best = assoc.confidence("both_sides.basket_count", "part.basket_count") %}
{% if size > 2 %}
    {% set best = "greatest(" ~ best ~ ", shorter.best_confidence)" %}
{% endif %}
select {{ key }}, max({{ best }}) as best_confidence
from parents_{{ size }} as parents
inner join {{ itemsets }} as part
    on part.itemset_id = parents.part_id
    and {{ assoc.rare_condition("part.set_size = " ~ (size - 1)) }}
    {{ assoc.and_segment(settings, "part", "parents") }}
inner join {{ itemsets }} as both_sides
    on both_sides.itemset_id = {{ assoc.bit_xor("parents.part_id", "parents.consequent_id") }}
    {{ assoc.and_segment(settings, "both_sides", "parents") }}
{% if size > 2 %}
left join generals_{{ size - 1 }} as shorter
    on shorter.antecedent_id = parents.part_id and shorter.consequent_id = parents.consequent_id
    {{ assoc.and_segment(settings, "shorter", "parents") }}
{% endif %}
group by {{ key }}
{% endmacro %}
