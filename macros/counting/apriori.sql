{# The Apriori loop. Given the totals of the level just counted, stop or plan the next one. #}
{% macro next_level(run, answers) %}
    {% set totals = assoc.counts_of(answers.level[0]) %}
    {% do run.levels[-1].update({"itemsets": totals.itemsets}) %}
    {% set size = run.levels | length + 1 %}
    {% set counts_pairs = run.strategy == "sparse" and size == 2 %}
    {% set candidates = assoc.possible_pairs(run, totals) if counts_pairs else totals.candidates %}
    {% set goes_on = candidates > 0 and size <= run.depth %}

    {# Wanted itemsets have been found before, within the limits. #}
    {% set excess = not run.wanted and assoc.level_excess(run, candidates if goes_on else 0) %}
    {% if excess %}
        {{ return(assoc.refuse(excess)) }}
    {% elif not goes_on %}
        {% do run.update({"stopped_at_max_size": candidates > 0}) %}
        {{ return(assoc.finish_with(run, none)) }}
    {% endif %}

    {% do run.levels.append({"size": size, "candidates": candidates}) %}
    {{ return(assoc.continue_with(assoc.next_level,
        assoc.sparse_pair_steps(run, answers.get("slices")) if counts_pairs
        else assoc.bitmap_level_steps(run, size, totals)
    )) }}
{% endmacro %}


{# Each frequent pair takes min_count of the pairs in the baskets, which bounds their number. #}
{% macro possible_pairs(run, totals) %}
    {{ return([totals.candidates, run.pair_count // run.min_count] | min) }}
{% endmacro %}


{% macro bitmap_level_steps(run, size, totals) %}
    {% set previous_base = run.get("base") %}
    {% set bitmap_steps = [] %}
    {% if not previous_base %}
        {% set bitmap_steps = assoc.sparse_bitmap_steps(run, totals.blocks / totals.parents) %}
    {% elif run.base < size - 1 and assoc.worth_storing(run, totals.blocks) %}
        {% set bitmaps = assoc.derived_bitmaps(run, assoc.in_candidates(run, size - 1), size - 1) %}
        {% set bitmap_steps =
            assoc.as_written(assoc.create_steps(run, "bitmaps_" ~ (size - 1), bitmaps))
            + assoc.drop_steps(run, ["bitmaps_" ~ previous_base]) %}
        {% do run.update({"base": size - 1}) %}
    {% endif %}

    {{ return(
        assoc.create_steps(run, "candidates_" ~ size, assoc.candidates(run, size))
        + bitmap_steps
        + assoc.as_written(assoc.level_steps(run, size, assoc.frequent_candidates(run, size)))
        + assoc.drop_steps(run, ["candidates_" ~ size])
    ) }}
{% endmacro %}


{# Storing a level's bitmaps saves later levels a join each, but large ones cost more to write and
   to hold than to derive again. #}
{% macro worth_storing(run, blocks) %}
    {{ return(blocks * (run.words + 3) * 8 <= 4 * 2 ** 20) }}
{% endmacro %}
