{# Counting all pairs can take long, and may only show that size 3 has too many candidates. So the
   pairs of a few dozen items are counted first, which gives the candidates with those items in the
   middle. Common items have by far the most, so the sample is denser among them. #}

{% macro needs_common_pairs(stage, pair_count) %}
    {{ return(
        assoc.needs_sample(stage, assoc.pair_cost(pair_count)) and stage.levels[0].itemsets >= 150
        and (stage.settings.max_elements or 3) > 2 and stage.settings.max_size > 2
    ) }}
{% endmacro %}


{% macro try_common_pairs(stage, steps) %}
    {% set ranges = "select * from " ~ assoc.work_table(stage, "by_item")
        ~ " where element in (select sequence from " ~ assoc.work_table(stage, "sample") ~ ")" %}
    {{ return(assoc.continue_with(assoc.check_common_pairs,
        steps
        + assoc.create_steps(stage, "sample", assoc.sampled_items(stage))
        + assoc.create_steps(stage, "common_ranges", ranges)
        + assoc.as_written([assoc.read_step("cost", assoc.cost_through_common_items(stage))])
        + assoc.drop_steps(stage, ["sample", "common_ranges"])
    )) }}
{% endmacro %}


{# The items, commonest first, are cut into runs: eight of one item, four of two, four of four, and
   so on. The rarest of each run stands for all of it, so the estimate errs on the low side.
   Output: sequence, weight (the length of its run).
   Grain:  one row per run. #}
{% macro sampled_items(stage) %}
select sequence, weight
from (
    select
        sequence,
        place,
        case
            {% for power in range(assoc.binary_digits(stage.levels[0].itemsets)) %}
            when place <= {{ 8 * 2 ** power }} then {{ 2 ** power }}
            {% endfor %}
        end as weight
    from (
        select sequence, row_number() over (order by customer_count desc, sequence) as place
        from {{ assoc.level_table(stage, 1) }} as items
    ) as ranked
) as weighed
where {{ assoc.modulo("place", "weight") }} = 0
{% endmacro %}


{# Each pair that leads to an item is joined to each that follows from it.
   Output: candidates, lookups.
   Grain:  one row. #}
{% macro cost_through_common_items(stage) %}
select
    sum(weight * leading_in.pairs * leading_on.pairs) as candidates,
    sum(weight * leading_in.customers * leading_on.pairs) as lookups
from ({{ assoc.pairs_of_common_items(stage, "first_visit", "< heads.last_visit") }})
    as leading_in
inner join ({{ assoc.pairs_of_common_items(stage, "last_visit", "> heads.first_visit") }})
    as leading_on on leading_on.head = leading_in.head
inner join {{ assoc.work_table(stage, "sample") }} as sampled on sampled.sequence = leading_in.head
{% endmacro %}


{# Input:  a column and its test, as pairs_across_visits takes them.
   Output: head, pairs (that meet it often enough), customers (of those pairs, summed).
   Grain:  one row per item of the sample. #}
{% macro pairs_of_common_items(stage, column, test) %}
select head, count(*) as pairs, sum(customer_count) as customers
from ({{ assoc.pairs_across_visits(
    stage, assoc.work_table(stage, "common_ranges"), column, test
) }}) as frequent
group by head
{% endmacro %}


{% macro check_common_pairs(stage, answers) %}
    {% set excess = assoc.sequence_excess(
        stage, stage.levels[:1] + [{"itemsets": 0}], assoc.counts_of(answers.cost[0])
    ) %}
    {{ return(
        assoc.refuse_on_sample(stage, excess, 2) if excess
        else assoc.count_joined(stage, assoc.joining_steps(stage, 2))
    ) }}
{% endmacro %}
