{# A search counts all baskets alike. To count them by size class or by customer, a stage gives each
   basket a position of its own choosing, and makes bitmaps of the itemsets over those positions
   (see counting/bitmaps.sql). It declares these fields. #}
{% macro placed_bitmap_state() %}
    {{ return({
        "base": "The size of the itemsets whose bitmaps are stored, which is 1.",
        "words": "The number of words in a row of those bitmaps.",
    }) }}
{% endmacro %}


{# Rows are as wide as the mean frequent item can fill, and at most this many words. #}
{% macro choose_block_width(stage, most_words) %}
    {% set lines, items = stage.search.lines, stage.search.levels[0].itemsets or 1 %}
    {% set density = lines.line_count / items / lines.basket_count %}
    {% set bits = [lines.basket_count / 8, 63 * 63 * 4 * density, 63 * most_words] | min %}
    {% do stage.update({"base": 1, "words": assoc.words_per_block(bits)}) %}
{% endmacro %}


{# Store the bitmaps of the frequent items of the stage's search.
   Input: a query of (the basket key, position), with a row per basket. #}
{% macro placed_bitmap_steps(stage, positions) %}
    {% set lines = stage.search.lines %}
    {% set words %}
    select itemset_id, word, 1 as weight, {{ assoc.bit_or_agg("word_bit") }} as bits
    from (
        select frequent.itemset_id, placed.word, placed.word_bit
        from {{ lines.relation }} as usable
        inner join (
            select item, {{ assoc.item_id("item") }} as itemset_id
            from {{ lines.item_counts }} as all_items
            where line_count >= {{ stage.search.min_count }}
        ) as frequent on frequent.item = usable.item
        inner join (
            select {{ assoc.basket_key(lines) }}, {{ assoc.word_and_bit("position") }}
            from ({{ positions }}) as positions
        ) as placed on {{ assoc.same_basket(lines, "placed", "usable") }}
    ) as placed_items
    group by itemset_id, word
    {% endset %}
    {{ return(assoc.create_steps(stage, "bitmaps_1", assoc.packed_bitmaps(stage, words))) }}
{% endmacro %}
