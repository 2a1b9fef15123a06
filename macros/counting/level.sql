{# A level table holds the frequent itemsets of one size k, with their items rarest first.
   Columns: itemset_id, parent_id (the itemset without its last item), code (of the last item),
            item_id_1 ... item_id_k, item_1 ... item_k, basket_count, block_count.
   Grain:   one row per frequent itemset.
   Itemsets with the same parent are siblings. Each two siblings make one candidate. #}

{% macro level_table(stage, size) %}
    {{ return(assoc.work_table(stage, assoc.level_name(stage, size))) }}
{% endmacro %}


{% macro level_name(stage, size) %}
    {{ return(("from_" ~ stage.raised_to ~ "_" if stage.raised_to else "") ~ "level_" ~ size) }}
{% endmacro %}


{# Store a level, and read what the next one would cost. #}
{% macro level_steps(stage, size, select) %}
    {{ return(
        assoc.create_steps(stage, assoc.level_name(stage, size), select)
        + [assoc.read_step("level", assoc.level_totals(stage, size))]
    ) }}
{% endmacro %}


{# Output: itemsets; candidates of the next size; and the number and blocks of the itemsets that
           take part in those.
   Grain:  one row. #}
{% macro level_totals(stage, size) %}
select
    sum(siblings) as itemsets,
    sum(siblings * (siblings - 1)) / 2 as candidates,
    sum(case when siblings > 1 then siblings end) as parents,
    sum(case when siblings > 1 then blocks end) as blocks
from (
    select count(*) as siblings, sum(block_count) as blocks
    from {{ assoc.level_table(stage, size) }}
    group by parent_id
) as families
{% endmacro %}


{# Apriori's join and prune: join siblings, and keep the unions whose other subsets are frequent.
   An id is the XOR of its items' ids, so a subset is one more XOR. Subsets that lack one of the
   commonest items are the likeliest to be rare, and checking further ones does not pay.
   Output: parent_id, sibling_id, base_id (the stored bitmap that adds the last item).
   Grain:  one row per candidate of `size`. #}
{% macro candidates(stage, size) %}
    {% set joined = assoc.joined_siblings(stage, size) %}
    {{ return(assoc.allowed_pairs(stage.lines, joined) if assoc.checks_pairs(stage, size)
        else joined
    ) }}
{% endmacro %}


{% macro checks_pairs(stage, size) %}
    {{ return(size == 2 and not stage.wanted and assoc.bars_pairs(stage.lines)) }}
{% endmacro %}


{% macro joined_siblings(stage, size) %}
{% set previous = assoc.level_table(stage, size - 1) %}
{% set candidate_id = assoc.bit_xor("parent.itemset_id", "sibling.item_id_" ~ (size - 1)) %}
select
    parent.itemset_id as parent_id,
    sibling.itemset_id as sibling_id,
    {{ assoc.base_id(stage, "sibling", size - 1) }} as base_id
    {{ ", parent.item_1 as one_item, sibling.item_1 as other_item"
        if assoc.checks_pairs(stage, size) }}
{# Where statements are slow, the candidates are not stored, and their reader shares them out. #}
from {{ assoc.spread(stage, previous) if assoc.has_quick_statements() else previous }} as parent
inner join {{ previous }} as sibling
    on sibling.parent_id = parent.parent_id and sibling.code > parent.code
{% if stage.wanted %}
where {{ assoc.is_wanted(
    stage, assoc.public_id(stage.lines, "parent", "sibling", "item_id_" ~ (size - 1))
) }}
{% endif %}
{# A sample lacks the other subsets. #}
{% set prunes = not (stage.wanted or stage.is_sample) %}
{% for place in range([1, size - 4] | max, size - 1) if prunes %}
{{ "where" if loop.first else "and" }}
    {{ assoc.bit_xor(candidate_id, "parent.item_id_" ~ place) }}
        in (select itemset_id from {{ previous }})
{% endfor %}
{% endmacro %}


{# The rows of a level that are the parent of a candidate, or with `or_sibling` either of the two.
   The candidates may be a query, so they are read just once. #}
{% macro in_candidates(stage, size, or_sibling=true) -%}
    {% set candidates = assoc.work_table(stage, "candidates_" ~ (size + 1)) -%}
    (
        select itemset_id, parent_id, code, {{ assoc.numbered("item_id_#", size) }}
        from {{ assoc.level_table(stage, size) }}
        where itemset_id in (
            {% if or_sibling %}
            select case when is_parent = 1 then parent_id else sibling_id end
            from {{ candidates }} as candidates
            cross join (select 1 as is_parent union all select 0 as is_parent) as both_ends
            {% else %}
            select parent_id from {{ candidates }} as candidates
            {% endif %}
        )
    )
{%- endmacro %}


{# Count the candidates on bitmaps.
   Output: parent_id, sibling_id, basket_count, block_count.
   Grain:  one row per frequent candidate. #}
{% macro counted_candidates(stage, size) %}
{% set stored = assoc.work_table(stage, "bitmaps_" ~ stage.base) %}
{% set basket_count = assoc.baskets_in(
    stage, assoc.bit_and("parent.word_#", "addition.word_#"), "parent.weight"
) %}
select * from (
    select
        candidates.parent_id,
        candidates.sibling_id,
        {{ basket_count }} as basket_count,
        count(*) as block_count
    {% if stage.base == size - 1 %}
    from {{ assoc.spread(stage, stored) }} as parent
    {% else %}
    {% set parents = assoc.in_candidates(stage, size - 1, or_sibling=false) %}
    from ({{ assoc.derived_bitmaps(stage, parents, size - 1) }}) as parent
    {% endif %}
    inner join {{ assoc.work_table(stage, "candidates_" ~ size) }} as candidates
        on candidates.parent_id = parent.itemset_id
    inner join {{ stored }} as addition
        on addition.itemset_id = candidates.base_id and addition.block = parent.block
    group by candidates.parent_id, candidates.sibling_id
) as counted
where basket_count >= {{ stage.min_count }}
{% endmacro %}


{# Output: the level table of `size`. #}
{% macro frequent_candidates(stage, size) %}
{% set previous = assoc.level_table(stage, size - 1) %}
select
    {{ assoc.bit_xor("parent.itemset_id", "sibling.item_id_" ~ (size - 1)) }} as itemset_id,
    parent.itemset_id as parent_id,
    sibling.code,
    {{ assoc.numbered("parent.item_id_#", size - 1) }},
    sibling.item_id_{{ size - 1 }} as item_id_{{ size }},
    {{ assoc.numbered("parent.item_#", size - 1) }},
    sibling.item_{{ size - 1 }} as item_{{ size }},
    frequent.basket_count,
    frequent.block_count
    {{ assoc.segment_cells(stage.lines, "parent", "sibling") }}
from ({{ assoc.within_budget(stage, size, assoc.counted_candidates(stage, size)) }}) as frequent
inner join {{ previous }} as parent on parent.itemset_id = frequent.parent_id
inner join {{ previous }} as sibling on sibling.itemset_id = frequent.sibling_id
{% if stage.lines.segments %}
where frequent.basket_count >= parent.min_count
{% endif %}
{% endmacro %}
