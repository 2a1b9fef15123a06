{# From lines to coded items, and the choice between the two ways of building bitmaps. #}

{# A share needs the number of baskets. The default needs a lower bound on the commonest item's
   count, which is that of the item with the most lines. #}
{% macro start_levels(stage) %}
    {% do stage.update({"levels": []}) %}
    {% do assoc.show_progress(stage, stage.levels) %}
    {% if stage.wanted %}
        {% do stage.update({"lines": assoc.with_wanted_items(stage)}) %}
    {% endif %}
    {% if stage.support.get("min_count") %}
        {{ return(assoc.code_items(stage, stage.support.min_count)) }}
    {% elif stage.support.min_support %}
        {{ return(assoc.continue_with(
            assoc.code_by_share, assoc.basket_count_steps(stage.lines)
        )) }}
    {% endif %}
    {{ return(assoc.continue_with(assoc.code_by_default, [assoc.read_step("top_item",
        assoc.count_baskets(
            stage.lines, "item in (" ~ assoc.commonest_by_lines(stage.lines, 1) ~ ")"
        )
    )])) }}
{% endmacro %}


{% macro with_wanted_items(stage) %}
    {% set is_wanted = assoc.is_wanted(stage, assoc.item_id(assoc.item_label(stage.lines))) %}
    {{ return(dict(stage.lines, item_counts=
        "(select * from " ~ stage.lines.item_counts ~ " as all_items where " ~ is_wanted ~ ")"
    )) }}
{% endmacro %}


{% macro is_wanted(stage, id) -%}
    {{ id }} in (select itemset_id from {{ stage.wanted }} as wanted_itemsets)
{%- endmacro %}


{% macro code_by_share(stage, answers) %}
    {% do stage.update({"lines": assoc.counted(stage.lines, answers)}) %}
    {{ return(assoc.code_items(
        stage, assoc.min_count(stage.support, stage.lines.basket_count, none)
    )) }}
{% endmacro %}


{% macro code_by_default(stage, answers) %}
    {{ return(assoc.code_items(
        stage, assoc.min_count(stage.support, none, answers.top_item[0].basket_count)
    )) }}
{% endmacro %}


{# One worker numbers all items, so they are stored even where statements are slow. #}
{% macro code_items(stage, least) %}
    {% set items = assoc.work_table(stage, "items") %}
    {{ return(assoc.continue_with(assoc.weigh_density,
        assoc.create_steps(stage, "items", assoc.coded_items(stage, least))
        + [assoc.read_step("coded",
            "select count(*) as item_count, sum(line_count) as line_count,"
            ~ " max(line_count) as most_lines from " ~ items ~ " as items"
        )]
        + assoc.cell_code_steps(stage.lines, items)
    )) }}
{% endmacro %}


{# No item is in more baskets than there are, so its lines often spare counting them. #}
{% macro weigh_density(stage, answers) %}
    {% set coded = assoc.counts_of(answers.coded[0]) %}
    {% do stage.update({"coded": coded, "coded_cells": answers.get("cells")}) %}
    {% if coded.item_count
        and assoc.is_dense(stage, stage.lines.basket_count or coded.most_lines) %}
        {{ return(assoc.continue_with(
            assoc.choose_strategy, assoc.basket_count_steps(stage.lines)
        )) }}
    {% endif %}
    {{ return(assoc.start_sparse(stage)) }}
{% endmacro %}


{% macro choose_strategy(stage, answers) %}
    {% do stage.update({"lines": assoc.counted(stage.lines, answers)}) %}
    {% set is_dense = assoc.is_dense(stage, stage.lines.basket_count) %}
    {{ return(assoc.start_dense(stage) if is_dense else assoc.start_sparse(stage)) }}
{% endmacro %}


{# Dense data has few items, and a basket holds a good share of them. Bitmaps over all baskets
   are then cheap. Otherwise each itemset gets a bit only for the baskets of its rarest item.
   Cells of a table need no gathering, which makes dense bitmaps pay at a smaller share. #}
{% macro is_dense(stage, baskets) %}
    {% set coded, share = stage.coded, 1 / 24 if stage.coded_cells else 1 / 8 %}
    {% set are_few = coded.item_count <= assoc.most_masked_items() %}
    {{ return(are_few and coded.line_count / coded.item_count >= share * baskets) }}
{% endmacro %}


{# Fix the minimum count, now that the exact counts are known, and keep the frequent items.
   Input: a relation of (code, basket_count, block_count), and its largest count. #}
{% macro first_level_steps(stage, counts, commonest) %}
    {% do stage.update(
        {"min_count": assoc.min_count(stage.support, stage.lines.basket_count, commonest)}
    ) %}
    {% set candidates = [stage.lines.item_count, stage.coded.item_count] | max %}
    {% do stage.levels.append({"size": 1, "candidates": candidates}) %}
    {{ return(assoc.level_steps(stage, 1, assoc.frequent_coded_items(stage, counts))) }}
{% endmacro %}


{# Output: a level table of size 1 (see level.sql). #}
{% macro frequent_coded_items(stage, counts) %}
select
    items.item_id as itemset_id,
    {{ "items.segment_id" if stage.lines.segments else "cast(0 as bigint)" }} as parent_id,
    items.code,
    items.item_id as item_id_1,
    items.{{ assoc.item_label(stage.lines) }} as item_1,
    counts.basket_count,
    counts.block_count
    {% if stage.lines.segments %},
    items.segment_id, items.min_count, items.plain_id, items.plain_id as last_plain_id
    {% endif %}
from {{ assoc.work_table(stage, "items") }} as items
inner join {{ counts }} as counts on counts.code = items.code
where counts.basket_count >= {{ "items.min_count" if stage.lines.segments else stage.min_count }}
{% endmacro %}


{# Number the items that can be frequent, rarest first. An item has at least as many lines as
   baskets, so none is lost; repeated lines only let a few more through to the exact count.
   Output: item, item_id, code (from 0), line_count.
   Grain:  one row per item with at least `least` lines. #}
{% macro coded_items(stage, least) %}
select
    item,
    {{ assoc.item_id("item") }} as item_id,
    cast(row_number() over (order by line_count, item) - 1 as integer) as code,
    line_count
    {% if stage.lines.segments %},
    label, segment_id, min_count, {{ assoc.item_id("label") }} as plain_id
    {% endif %}
from {{ stage.lines.item_counts }} as all_items
where line_count >= {{ least }}
{% endmacro %}
