{# Storing the ends of a large level takes long, and may only lead to a refusal soon after. So one
   candidate in 47 is matched first, to see what the next sizes would cost. The sample may be off by
   a little, so only a clear excess stops the search. #}

{# Under a window or a least gap alone, a sample cannot tell which joined sequences are pruned. #}
{% macro needs_sequence_forecast(stage, size, matches) %}
    {% set settings, visits = stage.settings, stage.visits %}
    {{ return(
        matches > 5 * assoc.most_unforeseen_candidates() and size < settings.max_size
        and size != stage.foreseen_size and not stage.budget
        and (settings.max_elements or settings.max_size) >= settings.max_size
        and (not visits.is_timed or visits.spans.max_gap is not none)
    ) }}
{% endmacro %}


{# Candidates are numbered in order of prefix, so a prime step takes a fair share of each one's. #}
{% macro forecast_step() %}
    {{ return(47) }}
{% endmacro %}


{# Input: the answers with which match_candidates is to go on. #}
{% macro start_sequence_forecast(stage, answers) %}
    {% do stage.update({"foreseen_size": stage.levels | length, "paused": answers}) %}
    {% set sample = "(select * from " ~ assoc.work_table(stage, "candidates")
        ~ " where prefix <> 0 and " ~ assoc.modulo("sequence", assoc.forecast_step()) ~ " = 0)" %}
    {% set steps = assoc.timed_forecast_steps if stage.visits.is_timed else assoc.forecast_steps %}
    {{ return(assoc.continue_with(assoc.check_sequence_forecast, steps(stage, sample))) }}
{% endmacro %}


{# Follow each sequence of the sample by every item that could come in a later visit. #}
{% macro forecast_steps(stage, sample) %}
    {% set words = assoc.packed_ends(stage, "(" ~ assoc.first_ends(stage, sample) ~ ")") %}
    {{ return(
        assoc.as_written(assoc.create_steps(stage, "sample_words", words))
        + assoc.create_steps(stage, "followed", assoc.followed_sample(stage, sample))
        + assoc.as_written([assoc.read_step("forecast", assoc.followed_totals(stage))])
        + assoc.drop_steps(stage, ["sample_words", "followed"])
    ) }}
{% endmacro %}


{# As in joined_candidates, the item must also follow the sequence without its last item.
   Output: prefix, element.
   Grain:  one row per sequence of the sample and item that could follow it in a later visit. #}
{% macro followed_sample(stage, sample) %}
select head.sequence as prefix, tail.element
from {{ sample }} as head
inner join {{ assoc.work_table(stage, "candidates") }} as tail
    on tail.head = head.tail and tail.is_new
inner join {{ assoc.work_table(stage, "candidates") }} as sibling
    on sibling.head = head.head and sibling.code = tail.code and sibling.is_new
{% endmacro %}


{# Joining a level costs the sum, over the sequences of the level before, of those that lead to each
   times those that follow from it. The sample has only the second number, and so gives its square.
   The same square for the current size, whose true cost is known, tells what to make of that.
   Output: sequences and matches of the next size, and that square for both sizes.
   Grain:  one row. #}
{% macro followed_totals(stage) %}
select
    {{ assoc.forecast_step() }} * sum(sequences) as sequences,
    {{ assoc.forecast_step() }} * sum(customers) as matches,
    {{ assoc.forecast_step() }} * sum(sequences * customers) as next_square,
    max(current_size.square) as square
from (
    select count(*) as sequences, sum(customer_count) as customers
    from ({{ assoc.counted_steps(
        stage, none, assoc.work_table(stage, "followed"), assoc.work_table(stage, "sample_words")
    ) }}) as frequent
    group by prefix
) as by_prefix
cross join (
    select sum(square) as square
    from (
        select count(*) * sum(customer_count) as square
        from {{ assoc.work_table(stage, "candidates") }} as candidates
        where is_new
        group by head
    ) as by_head
) as current_size
{% endmacro %}


{# Join the sample's frequent sequences to each other. One such pair in 47 * 47 is in the sample.
   The answer has the sequences and matches that would be tried for the next size. #}
{% macro timed_forecast_steps(stage, sample) %}
    {% set ends = "(" ~ assoc.timed_ends(stage, sample) ~ ")" %}
    {% set frequent %}
    select head, tail, supports.sequence, supports.customer_count
    from ({{ assoc.supports(stage, stage.levels | length, ends) }}) as supports
    inner join {{ sample }} as sampled on sampled.sequence = supports.sequence
    where is_new and supports.customer_count >= {{ stage.min_count }}
    {% endset %}
    {% set totals %}
    select
        {{ assoc.forecast_step() ** 2 }} * count(*) as sequences,
        {{ assoc.forecast_step() ** 2 }} * sum(least(head.customer_count, tail.customer_count))
            as matches
    from {{ assoc.work_table(stage, "sample") }} as head
    inner join {{ assoc.work_table(stage, "sample") }} as tail
        on tail.head = head.tail and tail.sequence <> head.sequence
    {% endset %}
    {{ return(
        assoc.as_written(assoc.create_steps(stage, "sample", frequent))
        + [assoc.read_step("forecast", totals)]
        + assoc.drop_steps(stage, ["sample"])
    ) }}
{% endmacro %}


{# The size to advise is the one whose cost is known exactly. #}
{% macro check_sequence_forecast(stage, answers) %}
    {% set forecast, size = assoc.counts_of(answers.forecast[0]), stage.levels | length %}
    {% set levels = stage.levels[:-1] + [{"itemsets": 0}] %}
    {% set share = 0.6 if stage.visits.is_timed else 0.85 %}
    {% set excess = assoc.sequence_excess(stage, levels, {
        "candidates": (share * forecast.sequences) | int,
        "lookups": share * forecast.matches * assoc.match_cost(stage, size + 1),
    }) %}
    {% if not excess and forecast.get("square") and size + 1 < stage.settings.max_size %}
        {% set joining = assoc.counts_of(stage.paused.level[0]) %}
        {% set growth = share * forecast.next_square / forecast.square %}
        {% set excess = assoc.sequence_excess(stage, levels + [{"itemsets": 0}], {
            "candidates": (growth * joining.candidates) | int, "lookups": growth * joining.lookups
        }) %}
    {% endif %}
    {% if excess %}
        {{ return(assoc.refuse_on_sample(stage, excess, size)) }}
    {% endif %}
    {{ return(assoc.match_candidates(stage, stage.paused)) }}
{% endmacro %}
