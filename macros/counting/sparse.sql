{# Sparse data: count pairs straight from the baskets, then give each frequent pair a bitmap with
   one bit per basket of its rarer item. The SQL is in tails.sql. #}

{% macro start_sparse(stage) %}
    {% do stage.update({"strategy": "sparse"}) %}
    {% set histogram = assoc.size_histogram(assoc.whole_baskets(stage), 1) %}
    {{ return(assoc.continue_with(assoc.count_sparse_items,
        assoc.basket_steps(stage)
        + assoc.create_steps(stage, "tail_counts", assoc.tail_counts(stage))
        + (assoc.passing_steps(stage, "histogram", histogram) if stage.wants_sizes else [])
        + [assoc.read_step("baskets", assoc.sparse_totals(stage))]
    )) }}
{% endmacro %}


{# Output: code, basket_count, pair_count, and block_count, here the number of words in a bitmap
           over the item's baskets.
   Grain:  one row per coded item. #}
{% macro sparse_item_counts(stage) -%}
(
    select
        code,
        cast(sum(counts.basket_count) as bigint) as basket_count,
        cast(sum(counts.pair_count) as bigint) as pair_count,
        {{ assoc.int_divide("cast(sum(counts.basket_count) as bigint) + 62", 63) }} as block_count
    from {{ assoc.work_table(stage, "tail_counts") }} as counts
    group by code
)
{%- endmacro %}


{# Output: commonest, pair_count, most_item_pairs, sized_count, and size_count if sizes are wanted.
   Grain:  one row. #}
{% macro sparse_totals(stage) %}
select item_totals.*, basket_totals.*
from (
    select
        max(basket_count) as commonest,
        sum(pair_count) as pair_count,
        max(pair_count) as most_item_pairs
    from {{ assoc.sparse_item_counts(stage) }} as item_counts
) as item_totals
cross join (
    {% if stage.wants_sizes %}
    {{ assoc.size_spread(assoc.work_table(stage, "histogram")) }}
    {% elif stage.lines.basket_count %}
    select {{ stage.lines.basket_count }} as sized_count
    {% else %}
    select count(*) as sized_count from {{ assoc.whole_baskets(stage) }} as baskets
    {% endif %}
) as basket_totals
{% endmacro %}


{% macro count_sparse_items(stage, answers) %}
    {% set totals = assoc.counts_of(answers.baskets[0]) %}
    {% do stage.update({
        "pair_count": totals.pair_count,
        "most_item_pairs": totals.most_item_pairs,
        "lines": dict(stage.lines, basket_count=stage.lines.basket_count or totals.sized_count),
    }) %}
    {% if stage.wants_sizes %}
        {% do assoc.note_sizes(stage, assoc.sparse_class_counts(stage), totals) %}
    {% endif %}
    {{ return(assoc.continue_with(assoc.next_level,
        assoc.first_level_steps(stage, assoc.sparse_item_counts(stage), totals.commonest)
        + assoc.resize_steps(stage, stage.lines.line_count + totals.pair_count)
        + assoc.slice_steps(stage)
    )) }}
{% endmacro %}


{% macro sparse_pair_steps(stage, slices) %}
    {% set tail_steps = assoc.tail_steps(stage) %}
    {{ return(
        tail_steps
        + assoc.drop_steps(stage, ["baskets"] if tail_steps else [])
        + assoc.level_steps(stage, 2, assoc.frequent_pairs(stage, slices))
    ) }}
{% endmacro %}


{# Output: pair_counts, for the pairs that may share an itemset. #}
{% macro allowed_pair_counts(stage, slices) %}
    {% set counts, items = assoc.pair_counts(stage, slices), assoc.level_table(stage, 1) %}
    {% if not assoc.checks_pairs(stage, 2) %}
        {{ return(counts) }}
    {% endif %}
    {% set named %}
    select counts.*, rarer.item_1 as one_item, commoner.item_1 as other_item
    from ({{ counts }}) as counts
    inner join {{ items }} as rarer on rarer.code = counts.code
    inner join {{ items }} as commoner on commoner.code = counts.partner
    {% endset %}
    {{ return(assoc.allowed_pairs(stage.lines, named)) }}
{% endmacro %}


{# Output: a level table of size 2 (see level.sql). #}
{% macro frequent_pairs(stage, slices) %}
select
    {{ assoc.bit_xor("rarer.itemset_id", "commoner.itemset_id") }} as itemset_id,
    rarer.itemset_id as parent_id,
    commoner.code,
    rarer.item_id_1,
    commoner.item_id_1 as item_id_2,
    rarer.item_1,
    commoner.item_1 as item_2,
    pairs.basket_count,
    rarer.block_count
    {{ assoc.segment_cells(stage.lines, "rarer", "commoner") }}
from ({{ assoc.within_budget(stage, 2, assoc.allowed_pair_counts(stage, slices)) }}) as pairs
inner join {{ assoc.level_table(stage, 1) }} as rarer on rarer.code = pairs.code
inner join {{ assoc.level_table(stage, 1) }} as commoner on commoner.code = pairs.partner
{% if stage.lines.segments %}
    and pairs.basket_count >= rarer.min_count
{% endif %}
{% if stage.wanted %}
where {{ assoc.is_wanted(stage, assoc.public_id(stage.lines, "rarer", "commoner", "itemset_id")) }}
{% endif %}
{% endmacro %}


{# Bitmaps of the pairs that take part in a candidate of size 3.
   Input: the mean number of words that such a bitmap needs. #}
{% macro sparse_bitmap_steps(stage, mean_words) %}
    {% do stage.update({"words": assoc.words_per_block(mean_words * 63), "base": 2}) %}
    {% set wanted %}
        select pairs.itemset_id, rarer.code, pairs.code as partner
        from {{ assoc.in_candidates(stage, 2) }} as pairs
        inner join {{ assoc.level_table(stage, 1) }} as rarer on rarer.itemset_id = pairs.parent_id
    {% endset %}
    {% set wanted_steps = assoc.passing_steps(stage, "wanted_pairs", wanted) %}
    {% set words %}
        select itemset_id, word, 1 as weight, {{ assoc.bit_or_agg("word_bit") }} as bits
        from (
            select wanted.itemset_id, {{ assoc.word_and_bit("occurrences.position") }}
            from ({{ assoc.pair_occurrences(stage) }}) as occurrences
            inner join {{ assoc.work_table(stage, "wanted_pairs") }} as wanted
                on wanted.code = occurrences.code and wanted.partner = occurrences.partner
        ) as basket_items
        group by itemset_id, word
    {% endset %}
    {{ return(
        wanted_steps
        + assoc.as_written(
            assoc.create_steps(stage, "bitmaps_2", assoc.packed_bitmaps(stage, words))
        )
        + assoc.drop_steps(stage, ["wanted_pairs"])
    ) }}
{% endmacro %}
