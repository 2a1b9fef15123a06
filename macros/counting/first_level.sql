{# From lines to coded items, and the choice between the two ways of building bitmaps. #}

{# The first phase of a plain search (see search/phases.sql). #}
{% macro start_levels(run, answers) %}
    {% set support = run.support %}
    {% set is_known = support.get("min_count") or (support.min_support and run.basket_count) %}
    {{ return(assoc.continue_with(assoc.code_items, [] if is_known else [
        assoc.read_step("baskets", assoc.count_baskets(run, of_top_item=not support.min_support))
    ])) }}
{% endmacro %}


{% macro code_items(run, answers) %}
    {% set counted = answers.baskets[0].basket_count if answers else run.basket_count %}
    {% if run.support.get("min_support") %}
        {% do run.update({"basket_count": counted}) %}
    {% endif %}
    {% set least = assoc.min_count(run.support, counted, counted) %}
    {{ return(assoc.continue_with(assoc.choose_strategy,
        assoc.create_steps(run, "items", assoc.coded_items(run, least))
        + [assoc.read_step("items",
            "select count(*) as item_count, sum(line_count) as line_count,"
            ~ " max(line_count) as most_lines from " ~ assoc.work_table(run, "items")
        )]
        + assoc.cell_code_steps(run, "items")
    )) }}
{% endmacro %}


{% macro choose_strategy(run, answers) %}
    {% if "items" in answers %}
        {% do run.update({
            "coded": assoc.counts_of(answers["items"][0]), "coded_cells": answers.get("cells")
        }) %}
    {% else %}
        {% do run.update({"basket_count": answers.baskets[0].basket_count | int}) %}
    {% endif %}

    {# No item is in more baskets than there are, so this often spares counting them. #}
    {% set baskets = run.basket_count or run.coded.most_lines %}
    {% if not run.coded.item_count or not assoc.is_dense(run.coded, baskets) %}
        {{ return(assoc.start_sparse(run)) }}
    {% elif run.basket_count %}
        {{ return(assoc.start_dense(run)) }}
    {% endif %}
    {{ return(assoc.continue_with(
        assoc.choose_strategy, [assoc.read_step("baskets", assoc.count_baskets(run))]
    )) }}
{% endmacro %}


{# Dense data has few items, and a basket holds a good share of them. Bitmaps over all baskets
   are then cheap. Otherwise each itemset gets a bit only for the baskets of its rarest item. #}
{% macro is_dense(coded, baskets) %}
    {% set are_few = coded.item_count <= assoc.most_masked_items() %}
    {{ return(are_few and coded.line_count / coded.item_count >= baskets / 8) }}
{% endmacro %}


{# Fix the minimum count, now that the exact counts are known, and keep the frequent items.
   Input: the work table item_counts(code, basket_count, ...), and its largest count. #}
{% macro first_level_steps(run, commonest) %}
    {% do run.update({"min_count": assoc.min_count(run.support, run.basket_count, commonest)}) %}
    {% set candidates = [run.totals.item_count, run.coded.item_count] | max %}
    {% do run.levels.append({"size": 1, "candidates": candidates}) %}
    {{ return(assoc.level_steps(run, 1, assoc.frequent_items(run))) }}
{% endmacro %}


{# Output: a level table of size 1 (see levels/level.sql). #}
{% macro frequent_items(run) %}
select
    items.item_id as itemset_id,
    {{ "items.segment_id" if run.segments else "cast(0 as bigint)" }} as parent_id,
    items.code,
    items.item_id as item_id_1,
    items.{{ assoc.item_label(run) }} as item_1,
    counts.basket_count,
    counts.block_count
    {% if run.segments %},
    items.segment_id, items.min_count, items.plain_id, items.plain_id as last_plain_id
    {% endif %}
from {{ assoc.work_table(run, "items") }} as items
inner join {{ assoc.work_table(run, "item_counts") }} as counts on counts.code = items.code
where counts.basket_count >= {{ "items.min_count" if run.segments else run.min_count }}
{% endmacro %}
