{# Mine the sequences of run.source. It is read as baskets whose key is a customer and a time.
   Result: {sequences, run}, the queries for the sequences table and for the run record. #}
{% macro start_sequences(run, answers) %}
    {% do assoc.check_times() %}
    {% for name in ("customer", "time") if not run.settings[name] %}
        {{ return(assoc.refuse("Name the " ~ name ~ " column with `" ~ name ~ "`.")) }}
    {% endfor %}
    {% if run.settings.layout == "mlxtend" %}
        {{ return(assoc.refuse("mlxtend has no sequences; give `layout` sas or standard.")) }}
    {% endif %}
    {{ return(assoc.call_phases(run, [
        assoc.describe_source, assoc.start_questions, assoc.start_visits, assoc.start_first_level
    ], assoc.next_sequence_level)) }}
{% endmacro %}


{# The loop. Given the totals of the level just counted, stop or plan the next one. #}
{% macro next_sequence_level(run, answers) %}
    {% set totals, size = assoc.counts_of(answers.level[0]), run.levels | length + 1 %}
    {% do run.levels[-1].update({"itemsets": totals.sequences}) %}
    {% if size == 2 %}
        {% set pairs = assoc.counts_of(answers.pairs[0]) %}
        {% set density = pairs.pair_count / (pairs.reach_count * totals.sequences or 1) %}
        {% do assoc.choose_fields(run, density) %}
        {% do run.update({"repeats": pairs.occurrence_count / (pairs.reach_count or 1)}) %}
        {% do totals.update({
            "candidates": totals.sequences ** 2 + assoc.choose(totals.sequences, 2),
            "lookups": pairs.pair_count,
        }) %}
    {% endif %}
    {% set goes_on = totals.candidates > 0 and size <= run.settings.max_size %}
    {% set excess = assoc.sequence_excess(run, run.levels, totals if goes_on else {}) %}
    {% if excess %}
        {{ return(assoc.refuse(excess)) }}
    {% elif not goes_on %}
        {% do run.update({"stopped_at_max_size": totals.candidates > 0}) %}
        {{ return(assoc.check_sequences(run)) }}
    {% endif %}

    {% do run.levels.append({"size": size, "candidates": totals.candidates}) %}
    {{ return(assoc.continue_with(assoc.match_contenders,
        assoc.contender_steps(run, size)
        + [assoc.read_step("contenders",
            "select count(*) as contenders, sum(customer_count) as matches,"
            ~ " count(case when prefix = 0 then 1 end) as elements from "
            ~ assoc.work_table(run, "contenders")
        )]
    )) }}
{% endmacro %}


{# Find where each contender ends for each customer. The last level's ends are not stored. #}
{% macro match_contenders(run, answers) %}
    {% set totals, size = assoc.counts_of(answers.contenders[0]), run.levels | length %}
    {% set excess = assoc.sequence_excess(run, run.levels[:-1], {
        "candidates": totals.contenders, "lookups": totals.matches * assoc.match_cost(run, size)
    }) %}
    {% if excess %}
        {{ return(assoc.refuse(excess)) }}
    {% endif %}

    {% set steps = assoc.element_steps(run, size) if totals.elements else [] %}
    {% set batch_size = 2000000 if run.is_timed else 16000000 %}
    {% set batches = assoc.batch_count(run, totals.matches, batch_size) %}
    {% for batch in range(batches) %}
        {% set numbers = "sequence between "
            ~ (run.numbered + 1 + totals.contenders * batch // batches)
            ~ " and " ~ (run.numbered + totals.contenders * (batch + 1) // batches) %}
        {% do steps.extend(assoc.end_steps(run, size, numbers, batch, totals.elements > 0)) %}
    {% endfor %}
    {% do run.element_sizes.extend([size] if totals.elements else []) %}
    {% do run.update({"numbered": run.numbered + totals.contenders}) %}
    {{ return(assoc.continue_with(assoc.next_sequence_level,
        steps
        + assoc.sequence_level_steps(run, size, assoc.frequent_sequences(run, size))
        + assoc.drop_steps(run, ["contenders", "tallies"])
    )) }}
{% endmacro %}


{% macro check_sequences(run) %}
    {% set counts %}
    select count(distinct sequence_id) as id_count, max(element_count) as longest
    from ({{ assoc.all_sequences(run) }}) as all_sequences
    {% endset %}
    {{ return(assoc.continue_with(assoc.advise_on_sequences, [assoc.read_step("ids", counts)])) }}
{% endmacro %}


{% macro advise_on_sequences(run, answers) %}
    {% if answers.ids[0].id_count != run.levels | sum(attribute="itemsets") %}
        {{ return(assoc.refuse(assoc.collision_message("sequences"))) }}
    {% endif %}
    {{ return(assoc.continue_with(assoc.finish_sequences, [] if (answers.ids[0].longest or 0) > 1
        else [assoc.read_step("commonest", assoc.commonest_step(run))]
    )) }}
{% endmacro %}


{% macro finish_sequences(run, answers) %}
    {% set advice = assoc.step_advice(run, answers.commonest[0].customer_count)
        if answers else none %}
    {% set levels = assoc.numbered("level_#", run.levels | length).split(", ") %}
    {{ return(assoc.finish_with(
        run, {"sequences": assoc.all_sequences(run), "run": assoc.sequence_record(run, advice)},
        assoc.tidy_steps(run, keep=levels)
    )) }}
{% endmacro %}
