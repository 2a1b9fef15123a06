{# Count the frequent sequences of some visits, a level at a time.
   Result: {min_count, levels, stopped_at_max_size, expectations}. Each level is {size, candidates,
           lookups (of its join), itemsets, table} (see levels.sql), and the last is a table (see
           expectation.sql). #}
{% macro sequence_search_stage() %}
    {{ return({
        "start": assoc.start_first_level,
        "arguments": {
            "lines": "Lines whose basket key is a customer and a time.",
            "visits": "The result of visits_stage.",
            "settings": "The settings of the sequences.",
            "seeks_count": "Whether the search only looks for a count to advise (see"
                ~ " counting/refusal.sql).",
        },
        "state": {
            "min_count": "The least number of customers of a frequent sequence.",
            "budget": "The most sequences of several items, or none if a support was given.",
            "raised_to": "The count to which the budget has raised min_count, or none.",
            "levels": "The levels so far.",
            "problem": "Why the search is being refused, or none.",
            "foreseen_size": "The last size from which a sample was followed (see forecast.sql).",
            "lookups": "The lookups that the search has made so far (see limits.sql).",
            "paused": "The answers with which the search goes on after that sample.",
            "stopped_at_max_size": "Whether the last level would have had candidates above it.",
            "numbered": "The highest number that a sequence has been given.",
            "element_sizes": "The sizes of which there are elements (see elements.sql).",
            "field_bits": "The bits of a customer's field in a word (see fields.sql).",
            "words": "The number of words in a row of those fields.",
            "repeats": "The mean number of visits in which a customer has one of their items.",
        },
    }) }}
{% endmacro %}


{# Pairs are counted straight from the customers, so their cost is not that of a join of levels. #}
{% macro plan_pairs(stage, answers) %}
    {% set pairs, items = assoc.counts_of(answers.pairs[0]), answers.level[0].sequences %}
    {% set overspending = assoc.overspending(stage, assoc.pair_cost(pairs.pair_count)) %}
    {% if overspending > 1 and stage.settings.max_size > 1 %}
        {{ return(assoc.thin_last_level(stage, overspending, assoc.cut_items)) }}
    {% endif %}

    {% do assoc.choose_fields(stage, pairs.pair_count / (pairs.range_count * items or 1)) %}
    {% do stage.update({"repeats": pairs.occurrence_count / (pairs.range_count or 1)}) %}
    {% set totals = {
        "sequences": items,
        "candidates": items ** 2 + assoc.choose(items, 2),
        "lookups": pairs.pair_count,
    } %}
    {% do assoc.note_sequence_level(stage, totals) %}
    {{ return(assoc.plan_sequence_level(stage, totals,
        assoc.drop_steps(stage, ["events", "item_counts", "items"])
        + assoc.create_steps(stage, "ends_1", assoc.element_ends(stage, 1))
    )) }}
{% endmacro %}


{# The loop. Given the totals of the level just counted, fit it to the budget and go on. #}
{% macro next_sequence_level(stage, answers) %}
    {% do assoc.note_cut_levels(stage, answers) %}
    {% set totals, size = assoc.counts_of(answers.level[0]), stage.levels | length %}
    {% do assoc.note_sequence_level(stage, totals) %}
    {# A candidate costs about 100 lookups, however few its customers. #}
    {% set lookups = [totals.lookups, 100 * totals.candidates] | max %}
    {% set overspending = assoc.overspending(stage, lookups) %}
    {% if assoc.is_over_budget(stage) %}
        {{ return(assoc.continue_with(assoc.cut_sequence_levels, [
            assoc.sequence_cutoff_step(stage, stage.levels[1:] | map(attribute="table") | list)
        ])) }}
    {% elif overspending > 1 and size < stage.settings.max_size %}
        {{ return(assoc.thin_last_level(stage, overspending, assoc.cut_sequence_levels)) }}
    {% endif %}
    {{ return(assoc.plan_sequence_level(stage, totals)) }}
{% endmacro %}


{% macro note_sequence_level(stage, totals) %}
    {% do stage.levels[-1].update({
        "itemsets": totals.sequences, "table": assoc.level_table(stage, stage.levels | length)
    }) %}
{% endmacro %}


{# After some steps, stop or make the candidates of the next level. #}
{% macro plan_sequence_level(stage, totals, steps=[]) %}
    {% set size = stage.levels | length + 1 %}
    {% set goes_on = totals.candidates > 0 and size <= stage.settings.max_size %}
    {% set excess = assoc.sequence_excess(stage, stage.levels, totals if goes_on else {}) %}
    {% if excess %}
        {{ return(assoc.refuse_sequences(stage, excess)) }}
    {% elif not goes_on %}
        {% do stage.update({"stopped_at_max_size": totals.candidates > 0}) %}
        {% set expects = size > 2 and not stage.seeks_count %}
        {{ return(assoc.continue_with(assoc.finish_sequence_search,
            steps + (assoc.sequence_expectation_steps(stage) if expects else [])
        )) }}
    {% endif %}

    {% do stage.levels.append({
        "size": size, "candidates": totals.candidates, "lookups": totals.lookups
    }) %}
    {% if size == 2 %}
        {{ return(assoc.start_pairs(stage, totals, steps)) }}
    {% endif %}
    {% set joining = steps + assoc.joining_steps(stage, size) %}
    {{ return(
        assoc.sample_joined(stage, joining) if assoc.needs_sample(stage, totals.lookups)
        else assoc.count_joined(stage, joining)
    ) }}
{% endmacro %}


{% macro finish_sequence_search(stage, answers) %}
    {{ return(assoc.finish_with({
        "min_count": stage.min_count,
        "levels": stage.levels,
        "stopped_at_max_size": stage.stopped_at_max_size,
        "expectations": assoc.work_table(stage, "expectations") if stage.levels[1:] else none,
    })) }}
{% endmacro %}


{# Find where each candidate ends for each customer. The last level's ends are not stored. #}
{% macro match_candidates(stage, answers) %}
    {% set totals, size = assoc.counts_of(answers.candidates[0]), stage.levels | length %}
    {% do assoc.note_cut_levels(stage, answers) %}
    {% set lookups = totals.matches * assoc.match_cost(stage, size) %}
    {% set raising = assoc.fit_candidates(stage, totals, lookups) %}
    {% set excess = assoc.sequence_excess(
        stage, stage.levels[:-1], {"candidates": totals.candidates, "lookups": lookups}
    ) or assoc.excess_ahead(stage, answers) %}
    {% if raising or excess %}
        {{ return(raising or assoc.refuse_sequences(stage, excess)) }}
    {% elif assoc.needs_sequence_forecast(stage, size, totals.matches) %}
        {{ return(assoc.start_sequence_forecast(stage, answers)) }}
    {% endif %}

    {% do stage.update({"lookups": stage.lookups + lookups}) %}
    {% set steps = assoc.element_steps(stage, size) if totals.elements else [] %}
    {% if assoc.is_last_timed_pairs(stage, size) %}
        {% do steps.extend(assoc.create_steps(stage, "followers", assoc.followers(stage))) %}
    {% endif %}
    {% set batch_size = 2000000 if assoc.has_every_end(stage, size) else 16000000 %}
    {% set batches = assoc.batch_count(stage, totals.matches, batch_size) %}
    {% for batch in range(batches) %}
        {% set numbers = "sequence between "
            ~ (stage.numbered + 1 + totals.candidates * batch // batches)
            ~ " and " ~ (stage.numbered + totals.candidates * (batch + 1) // batches) %}
        {% do steps.extend(assoc.end_steps(stage, size, numbers, batch, totals.elements > 0)) %}
    {% endfor %}
    {% do stage.element_sizes.extend([size] if totals.elements else []) %}
    {% do stage.update({"numbered": stage.numbered + totals.candidates}) %}
    {{ return(assoc.continue_with(assoc.next_sequence_level,
        steps
        + assoc.sequence_level_steps(stage, size, assoc.frequent_sequences(stage, size))
        + assoc.drop_steps(stage, ["candidates", "supports"])
    )) }}
{% endmacro %}
