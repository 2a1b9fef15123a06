{# Dense data: one bitmap per item, over all baskets. Baskets with the same frequent items are
   merged first, which shrinks categorical tables several times over. #}

{% macro start_dense(stage) %}
    {% set all_fit = stage.lines.item_count <= assoc.most_masked_items() %}
    {% do stage.update({"strategy": "dense", "wants_sizes": stage.wants_sizes and all_fit}) %}
    {% set histogram = assoc.size_histogram(assoc.work_table(stage, "baskets"), "copies") %}
    {% if stage.wants_sizes %}
        {% do assoc.note_sizes(stage) %}
    {% endif %}
    {{ return(assoc.continue_with(assoc.pack_dense,
        assoc.create_steps(stage, "item_masks", assoc.item_masks(stage))
        + assoc.create_steps(stage, "baskets", assoc.merged_baskets(stage))
        + (assoc.create_steps(stage, "histogram", histogram) if stage.wants_sizes else [])
        + [assoc.read_step("merged",
            "select count(*) as basket_count, max(copies) as most_copies from "
            ~ assoc.work_table(stage, "baskets")
        )]
    )) }}
{% endmacro %}


{% macro pack_dense(stage, answers) %}
    {% set merged = assoc.counts_of(answers.merged[0]) %}
    {% do stage.update({"words": assoc.words_per_block(merged.basket_count / 4), "base": 1}) %}
    {{ return(assoc.continue_with(assoc.finish_dense,
        assoc.create_steps(stage, "bitmaps_1", assoc.item_bitmaps(stage, merged))
        + assoc.drop_steps(stage, ["baskets", "item_masks"])
        + assoc.create_steps(stage, "item_counts", assoc.dense_item_counts(stage))
        + [assoc.read_step("commonest",
            "select max(basket_count) as basket_count from "
            ~ assoc.work_table(stage, "item_counts")
        )]
    )) }}
{% endmacro %}


{% macro finish_dense(stage, answers) %}
    {{ return(assoc.continue_with(assoc.next_level, assoc.first_level_steps(
        stage, assoc.work_table(stage, "item_counts"), answers.commonest[0].basket_count | int
    ))) }}
{% endmacro %}


{% macro mask_count(stage) %}
    {{ return(assoc.masks_for(stage.coded.item_count)) }}
{% endmacro %}


{# If sizes are wanted, the other items have bits in further masks. #}
{% macro line_mask_count(stage) %}
    {% set rare = stage.lines.item_count - stage.coded.item_count if stage.wants_sizes else 0 %}
    {{ return(assoc.mask_count(stage) + assoc.masks_for(rare)) }}
{% endmacro %}


{# Give each item one bit in a few words.
   Output: item, mask_1 ... mask_n.
   Grain:  one row per coded item, or per item if sizes are wanted. #}
{% macro item_masks(stage) %}
select item, {{ assoc.mask_cells(assoc.line_mask_count(stage)) }}
from {{ "(" ~ assoc.all_item_codes(stage, (63 * assoc.mask_count(stage) - 1) ~ " + place") ~ ")"
    if stage.wants_sizes else assoc.work_table(stage, "items") }} as codes
{% endmacro %}


{# Output: mask_1 ... mask_n, copies, and basket_size if that is wanted.
   Grain:  one row per distinct set of coded items that a basket holds, and size. #}
{% macro merged_baskets(stage) %}
{% set count = assoc.mask_count(stage) %}
{% set key = assoc.numbered("mask_#", count) ~ (", basket_size" if stage.wants_sizes else "") %}
select {{ key }}, count(*) as copies
from (
    {% if stage.coded_cells %}
    {{ assoc.row_masks(stage.lines, stage.coded_cells, count) }}
    {% else %}
    {% set merged_mask = assoc.bit_or_agg("item_masks.mask_#") %}
    select
        {{ assoc.numbered(merged_mask ~ " as mask_#", count) }}
        {% if stage.wants_sizes %},
        {{ assoc.numbered(assoc.popcount(merged_mask), assoc.line_mask_count(stage), " + ") }}
            as basket_size
        {% endif %}
    from {{ stage.lines.relation }} as usable
    inner join {{ assoc.work_table(stage, "item_masks") }} as item_masks
        on item_masks.item = usable.item
    group by {{ assoc.basket_key(stage.lines, "usable.") }}
    {% endif %}
) as baskets
group by {{ key }}
{% endmacro %}


{# Give each merged basket a position. All bits of a block must weigh the same, so a basket with
   5 copies gets one position among those that weigh 4, and one among those that weigh 1.
   Output: mask_1 ... mask_n, weight, position.
   Grain:  one row per merged basket and binary digit of its copies. #}
{% macro weighted_baskets(stage, merged) %}
{% set masks = assoc.numbered("mask_#", assoc.mask_count(stage)) %}
{% set lanes = assoc.lane_count(merged.basket_count) %}
{# Sorted by the commonest items first, which leaves many of their blocks empty. #}
{% set order = masks.split(", ") | reverse | join(", ") %}
select {{ masks }}, weight, {{ assoc.position_in_lane("lane", ["lane"], order) }} as position
from (
    select {{ masks }}, weight, digit + 64 * {{ assoc.lane_of(masks, lanes) }} as lane
    from {{ assoc.work_table(stage, "baskets") }} as baskets
    cross join (
        {% for digit in range(63) if 2 ** digit <= merged.most_copies %}
        {{ "union all" if not loop.first }}
        select {{ digit }} as digit, cast({{ 2 ** digit }} as bigint) as weight
        {% endfor %}
    ) as digits
    where {{ assoc.bit_and("copies", "weight") }} <> 0
) as weighted
{% endmacro %}


{# Turn the masks, a bit per item, into words, a bit per basket.
   Output: word, weight, bits_0 ... bits_n (by item code).
   Grain:  one row per 63 positions. #}
{% macro transposed_masks(stage, merged) %}
select
    word,
    max(weight) as weight
    {% for code in range(stage.coded.item_count) %},
    {{ assoc.bit_or_agg(
        "word_bit * " ~ assoc.bit_of("mask_" ~ (code // 63 + 1), code % 63)
    ) }} as bits_{{ code }}
    {% endfor %}
from (
    select
        {{ assoc.numbered("mask_#", assoc.mask_count(stage)) }},
        weight,
        {{ assoc.word_and_bit("position") }}
    from ({{ assoc.weighted_baskets(stage, merged) }}) as positioned
) as baskets
group by word
{% endmacro %}


{# Output: a bitmap table of size 1 (see bitmaps.sql). #}
{% macro item_bitmaps(stage, merged) %}
{% set names = assoc.numbered("bits_#", stage.coded.item_count - 1, first=0).split(", ") %}
{% set all_bits = assoc.long_array(names) %}
{% set words %}
    select * from (
        select
            items.item_id as itemset_id,
            word,
            weight,
            cast({{ assoc.element_at("all_bits", "items.code + 1") }} as bigint) as bits
        from (
            select word, weight, {{ all_bits }} as all_bits
            from ({{ assoc.transposed_masks(stage, merged) }}) as transposed
        ) as word_rows
        cross join {{ assoc.work_table(stage, "items") }} as items
    ) as item_words
    where bits <> 0
{% endset %}
{{ assoc.packed_bitmaps(stage, words) }}
{% endmacro %}


{# Output: code, basket_count, block_count.
   Grain:  one row per coded item. #}
{% macro dense_item_counts(stage) %}
select
    items.code,
    {{ assoc.baskets_in(stage, "bitmaps.word_#", "bitmaps.weight") }} as basket_count,
    count(*) as block_count
from {{ assoc.work_table(stage, "bitmaps_1") }} as bitmaps
inner join {{ assoc.work_table(stage, "items") }} as items on items.item_id = bitmaps.itemset_id
group by items.code
{% endmacro %}
