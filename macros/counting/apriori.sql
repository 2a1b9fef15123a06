{# Apriori: count the frequent itemsets of some lines, a level at a time.
   Result: a search, which is {lines, min_count, levels, stopped_at_max_size, sizes}. The lines
           have their basket_count. Each level is {size, candidates, itemsets, table} (see
           level.sql). #}
{% macro apriori_stage() %}
    {{ return({
        "start": assoc.start_levels,
        "arguments": {
            "lines": "The lines to search.",
            "support": "A mapping with min_count or min_support, or with neither for the default.",
            "budget": "If given, the count rises until at most this many itemsets have two or more"
                ~ " items (see budget.sql).",
            "wants_sizes": "Whether to note the sizes of the baskets, where that is cheap.",
            "depth": "The largest size to count.",
            "settings": "The settings that hold the limits.",
            "wanted": "A relation of the only itemset ids to count, or none. It must hold every"
                ~ " subset of each. They have been found before, so no limit applies.",
            "seeks_count": "Whether the search only looks for a count to advise (see refusal.sql).",
        },
        "state": {
            "coded": "{item_count, line_count, most_lines} of the items that can be frequent.",
            "coded_cells": "Those items with their codes, if the lines are the cells of a table.",
            "strategy": "How bitmaps are built: dense or sparse.",
            "pair_count": "Sparse: the number of pairs of coded items in all baskets.",
            "most_item_pairs": "Sparse: the most such pairs in which one item is the rarer.",
            "min_count": "The least count of a frequent itemset.",
            "levels": "The levels so far.",
            "raised_to": "The count to which the budget last cut those levels, or none.",
            "tried_size": "The largest size of which some candidates were counted on trial.",
            "split_size": "The largest size whose rules were sampled (see rule_limit.sql).",
            "forecast": "What a sample says of the levels to come (see forecast.sql), or none.",
            "has_foreseen": "Whether such a sample has let the search through.",
            "is_sample": "Whether this is the copy of the stage that counts such a sample.",
            "problem": "Why the search is being refused (see refusal.sql), or none.",
            "sizes": "What was noted of the sizes of the baskets (see sizes.sql), or none.",
            "base": "The size of the itemsets whose bitmaps are stored, or none.",
            "words": "The number of words in a row of those bitmaps.",
        },
    }) }}
{% endmacro %}


{# The Apriori loop. Given the totals of the level just counted, stop or plan the next one. #}
{% macro next_level(stage, answers) %}
    {% set totals, size = assoc.counts_of(answers.level[0]), stage.levels | length + 1 %}
    {% do stage.levels[-1].update({
        "itemsets": totals.itemsets, "table": assoc.level_table(stage, size - 1)
    }) %}
    {% if assoc.is_over_budget(stage) %}
        {{ return(assoc.continue_with(assoc.raise_min_count, [assoc.cutoff_step(stage)])) }}
    {% endif %}
    {% set counts_pairs = stage.strategy == "sparse" and size == 2 %}
    {% set candidates = assoc.possible_pairs(stage, totals) if counts_pairs
        else totals.candidates %}
    {% set goes_on = candidates > 0 and size <= stage.depth %}

    {% set excess = not stage.wanted and assoc.level_excess(stage, candidates if goes_on else 0) %}
    {% if excess %}
        {{ return(assoc.refuse_itemsets(stage, excess)) }}
    {% elif size > 2 and assoc.needs_forecast(stage, size, candidates) %}
        {{ return(assoc.start_forecast(stage, totals)) }}
    {% elif assoc.needs_rule_sample(stage, candidates) %}
        {{ return(assoc.start_rule_sample(stage, totals, candidates)) }}
    {% elif not goes_on %}
        {{ return(assoc.finish_with({
            "lines": stage.lines,
            "min_count": stage.min_count,
            "levels": stage.levels,
            "stopped_at_max_size": candidates > 0,
            "sizes": stage.sizes,
        })) }}
    {% elif not counts_pairs and assoc.needs_trial(stage, size, candidates) %}
        {{ return(assoc.try_candidates(stage, size, totals)) }}
    {% endif %}

    {% do stage.levels.append({"size": size, "candidates": candidates}) %}
    {{ return(assoc.continue_with(assoc.next_level,
        assoc.sparse_pair_steps(stage, answers.get("slices")) if counts_pairs
        else assoc.uncounted_steps(stage, size, totals) + assoc.counting_steps(stage, size)
    )) }}
{% endmacro %}


{# Each frequent pair takes min_count of the pairs in the baskets, which bounds their number. #}
{% macro possible_pairs(stage, totals) %}
    {{ return([totals.candidates, stage.pair_count // stage.min_count] | min) }}
{% endmacro %}


{# Count the candidates of a size, and store that level. #}
{% macro counting_steps(stage, size) %}
    {{ return(
        assoc.as_written(assoc.level_steps(stage, size, assoc.frequent_candidates(stage, size)))
        + assoc.drop_steps(stage, ["candidates_" ~ size])
    ) }}
{% endmacro %}


{# Make the candidates of a size, and the bitmaps on which they are counted. #}
{% macro uncounted_steps(stage, size, totals) %}
    {% set earlier = dict(stage) %}
    {% if not stage.base or assoc.worth_storing(stage, totals.blocks) %}
        {% do stage.update({"base": size - 1}) %}
    {% endif %}
    {% set steps = assoc.as_written(
        assoc.passing_steps(stage, "candidates_" ~ size, assoc.candidates(stage, size))
    ) %}

    {% if not earlier.base %}
        {% do steps.extend(assoc.sparse_bitmap_steps(stage, totals.blocks / totals.parents)) %}
        {% do steps.extend(assoc.drop_steps(stage, ["tails"])) %}
    {% elif earlier.base < stage.base %}
        {% set bitmaps = assoc.derived_bitmaps(
            earlier, assoc.in_candidates(stage, size - 1), size - 1
        ) %}
        {% do steps.extend(
            assoc.as_written(assoc.create_steps(stage, "bitmaps_" ~ stage.base, bitmaps))
            + assoc.drop_steps(stage, ["bitmaps_" ~ earlier.base])
        ) %}
    {% endif %}
    {{ return(steps) }}
{% endmacro %}


{# Storing a level's bitmaps saves later levels a join each, but large ones cost more to write and
   to hold than to derive again. #}
{% macro worth_storing(stage, blocks) %}
    {{ return(assoc.has_quick_statements() and blocks * (stage.words + 3) * 8 <= 4 * 2 ** 20) }}
{% endmacro %}
