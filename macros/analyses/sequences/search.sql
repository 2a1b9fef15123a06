{# Count the frequent sequences of some visits, a level at a time.
   Result: {min_count, levels, stopped_at_max_size}. Each level is {size, candidates, itemsets,
           table} (see levels.sql). #}
{% macro sequence_search_stage() %}
    {{ return({
        "start": assoc.start_first_level,
        "arguments": {
            "lines": "Lines whose basket key is a customer and a time.",
            "visits": "The result of visits_stage.",
            "settings": "The settings of the sequences.",
        },
        "state": {
            "min_count": "The least number of customers of a frequent sequence.",
            "levels": "The levels so far.",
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
    {% do assoc.choose_fields(stage, pairs.pair_count / (pairs.range_count * items or 1)) %}
    {% do stage.update({"repeats": pairs.occurrence_count / (pairs.range_count or 1)}) %}
    {{ return(assoc.next_sequence_level(stage, {"level": [{
        "sequences": items,
        "candidates": items ** 2 + assoc.choose(items, 2),
        "lookups": pairs.pair_count,
    }]})) }}
{% endmacro %}


{# The loop. Given the totals of the level just counted, stop or plan the next one. #}
{% macro next_sequence_level(stage, answers) %}
    {% set totals, size = assoc.counts_of(answers.level[0]), stage.levels | length + 1 %}
    {% do stage.levels[-1].update({
        "itemsets": totals.sequences, "table": assoc.level_table(stage, size - 1)
    }) %}
    {% set goes_on = totals.candidates > 0 and size <= stage.settings.max_size %}
    {% set excess = assoc.sequence_excess(stage, stage.levels, totals if goes_on else {}) %}
    {% if excess %}
        {{ return(assoc.refuse(excess)) }}
    {% elif not goes_on %}
        {{ return(assoc.finish_with({
            "min_count": stage.min_count,
            "levels": stage.levels,
            "stopped_at_max_size": totals.candidates > 0,
        })) }}
    {% endif %}

    {% do stage.levels.append({"size": size, "candidates": totals.candidates}) %}
    {{ return(assoc.continue_with(assoc.match_candidates,
        assoc.candidate_steps(stage, size)
        + [assoc.read_step("candidates",
            "select count(*) as candidates, sum(customer_count) as matches,"
            ~ " count(case when prefix = 0 then 1 end) as elements from "
            ~ assoc.work_table(stage, "candidates")
        )]
    )) }}
{% endmacro %}


{# Find where each candidate ends for each customer. The last level's ends are not stored. #}
{% macro match_candidates(stage, answers) %}
    {% set totals, size = assoc.counts_of(answers.candidates[0]), stage.levels | length %}
    {% set excess = assoc.sequence_excess(stage, stage.levels[:-1], {
        "candidates": totals.candidates, "lookups": totals.matches * assoc.match_cost(stage, size)
    }) %}
    {% if excess %}
        {{ return(assoc.refuse(excess)) }}
    {% endif %}

    {% set steps = assoc.element_steps(stage, size) if totals.elements else [] %}
    {% set batch_size = 2000000 if stage.visits.is_timed else 16000000 %}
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
