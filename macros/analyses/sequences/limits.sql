{# Why the run must stop after these levels, or none if it may go on to a next one that has
   {candidates, lookups}. A budget takes the place of limits that were not given.
   Output: a problem, as refuse_over_limit takes it. #}
{% macro sequence_excess(stage, levels, next) %}
    {% set settings, size = stage.settings, levels | length %}
    {% set so_far = assoc.total(levels, "itemsets") %}
    {% set limits = settings.named if stage.budget and not stage.seeks_count
        else ["max_itemsets", "max_candidates"] %}
    {% if "max_itemsets" in limits and so_far > settings.max_itemsets %}
        {{ return({"limit": "max_itemsets", "size": size - 1, "finding":
            "There are " ~ assoc.thousands(so_far) ~ " sequences up to size " ~ size
            ~ ", over the limit of " ~ assoc.thousands(settings.max_itemsets)
        }) }}
    {% elif "max_candidates" in limits and next
        and (next.candidates > settings.max_candidates
            or next.lookups > assoc.most_lookups(stage)) %}
        {{ return({"limit": "max_candidates", "size": size, "finding":
            "Size " ~ (size + 1) ~ " has " ~ assoc.thousands(next.candidates)
            ~ " candidates, too many to look for among "
            ~ assoc.thousands(stage.visits.customer_count)
            ~ " customers"
        }) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{# The most lookups of one step. A lookup tries one candidate on one customer. They grow with the
   source, so only far more of them than lines are too many. A refusal is there to save time, and
   would waste it once the search is well under way, so such a search may go further. #}
{% macro most_lookups(stage) %}
    {% set most = [20 * stage.settings.max_candidates, 2000 * stage.lines.line_count] | max %}
    {{ return(4 * most if stage.lookups > most / 5 else most) }}
{% endmacro %}


{# Counting a large level takes long, and may only show that matching it would take too long. One
   candidate in 50 shows that as well. #}
{% macro needs_sample(stage, lookups) %}
    {{ return(
        lookups > 500 * assoc.most_unforeseen_candidates()
        and not (stage.budget or stage.visits.is_timed)
    ) }}
{% endmacro %}


{% macro sample_joined(stage, steps) %}
    {% set sample = "(select * from " ~ assoc.work_table(stage, "joined") ~ " where "
        ~ assoc.lane_of("head, tail", 50) ~ " = 0)" %}
    {{ return(assoc.continue_with(assoc.check_sample, steps + assoc.as_written([assoc.read_step(
        "sample", "select 50 * count(*) as candidates, 50 * sum(customer_count) as matches from ("
        ~ assoc.counted_steps(stage, stage.levels | length, sample) ~ ") as sampled"
    )]))) }}
{% endmacro %}


{# The sample may be off by a little, so only a clear excess stops the search. #}
{% macro check_sample(stage, answers) %}
    {% set sample = assoc.counts_of(answers.sample[0]) %}
    {% set excess = assoc.sequence_excess(stage, stage.levels[:-1], {
        "candidates": sample.candidates,
        "lookups": 0.9 * sample.matches * assoc.match_cost(stage, stage.levels | length),
    }) %}
    {{ return(assoc.refuse_sequences(stage, excess) if excess else assoc.count_joined(stage)) }}
{% endmacro %}


{# Without limits on time, the candidates of several elements are known to be frequent before their
   ends are stored, which takes longest. So the next level costs at least what joining them does. #}
{% macro look_ahead_steps(stage) %}
    {% set looks_ahead = stage.levels | length < stage.settings.max_size
        and not (stage.budget or stage.visits.is_timed) %}
    {{ return([assoc.joining_cost_step(
        "(select * from " ~ assoc.work_table(stage, "candidates") ~ " where prefix <> 0)"
    )] if looks_ahead else []) }}
{% endmacro %}


{% macro excess_ahead(stage, answers) %}
    {% set totals = assoc.counts_of(answers.get("level", [{}])[0]) %}
    {{ return(totals and assoc.sequence_excess(
        stage, stage.levels[:-1] + [{"itemsets": totals.sequences}], totals
    )) }}
{% endmacro %}


{% macro refuse_sequences(stage, problem) %}
    {% set level = stage.levels | selectattr("table", "defined") | list | last %}
    {{ return(assoc.refuse_over_limit(
        stage, problem, level, "customer_count", assoc.seek_sequence_count
    )) }}
{% endmacro %}


{# Input: the excess that a sample points to, and the max_size to advise. #}
{% macro refuse_on_sample(stage, excess, size) %}
    {% set finding = "By a sample, " ~ excess.finding[:1] | lower ~ excess.finding[1:] %}
    {{ return(assoc.refuse_sequences(stage, dict(excess, finding=finding, size=size))) }}
{% endmacro %}


{% macro seek_sequence_count(stage, answers) %}
    {{ return(assoc.call_stage(assoc.sequence_search_stage, {
        "lines": stage.lines,
        "visits": stage.visits,
        "settings": dict(stage.settings, min_count=assoc.count_to_try(stage, answers)),
        "seeks_count": true,
    }, assoc.refuse_with_count)) }}
{% endmacro %}


{# What finding one customer's ends of a sequence costs, in lookups. Storing them costs most. Under
   limits on time every occurrence is tried, and a customer has an item in stage.repeats visits. #}
{% macro match_cost(stage, size) %}
    {% set cost = 1 if assoc.is_last_timed_pairs(stage, size)
        else 2 if size == stage.settings.max_size else 10 %}
    {{ return(cost * stage.repeats if stage.visits.is_timed else cost) }}
{% endmacro %}
