{# Regular customers have almost any item after any other. So the question is whether the order
   matters. A customer has v visits, of which y hold the consequent and m could follow the
   antecedent. If those y were any of the v, the chance of a match is 1 - C(v - y, m) / C(v, m). #}

{# Steps that make the work table `expectations`: sequence, expected_customer_count.
   Grain: one row per frequent sequence of one item and then another. #}
{% macro sequence_expectation_steps(stage) %}
    {% set histories = "select customer, count(*) as visit_count from " ~ stage.visits.table
        ~ " group by customer" %}
    {{ return(
        assoc.create_steps(stage, "histories", histories)
        + assoc.create_steps(stage, "factorials", assoc.visit_factorials(stage))
        + assoc.create_steps(stage, "openings", assoc.other_visits(stage, assoc.openings(stage)))
        + assoc.create_steps(stage, "holdings", assoc.other_visits(stage, assoc.holdings(stage)))
        + assoc.as_written(assoc.create_steps(stage, "expectations", assoc.expected_matches(stage)))
    ) }}
{% endmacro %}


{# Output: number, log_factorial.
   Grain:  one row per number from 0 to the most visits that a customer has. #}
{% macro visit_factorials(stage) %}
select number, sum(ln({{ assoc.as_double("greatest(number, 1)") }})) over (order by number)
    as log_factorial
from (
    select distinct visit + 1 as number from {{ stage.visits.table }} union all select 0
) as numbers
{% endmacro %}


{# Output: element, customer, visits (those that hold the item).
   Grain:  one row per item and customer that has it. #}
{% macro holdings(stage) %}
select element, customer, count(*) as visits
from {{ assoc.work_table(stage, "occurrences_1") }}
group by element, customer
{% endmacro %}


{# Output: element, customer, visits (those that could follow the item).
   Grain:  one row per item and customer that has such a visit. #}
{% macro openings(stage) %}
select element, customer, cast(sum(reached - first_new) as bigint) as visits
from ({{ assoc.opened_ranges(stage) }}) as opened
group by element, customer
{% endmacro %}


{# Output: element, customer, moment, and the range of visits from first_new to `reached` - 1.
   Grain:  one row per occurrence of an item that visits could follow which no earlier one could. #}
{% macro opened_ranges(stage) %}
select * from (
    select
        element,
        ranges.customer,
        moment,
        greatest(too_soon, coalesce(
            lag(reached) over (partition by element, ranges.customer order by ranges.visit), 0
        )) as first_new,
        reached
    from {{ assoc.work_table(stage, "occurrences_1") }} as occurrences
    inner join ({{ assoc.following_ranges(stage.visits) }}) as ranges
        on ranges.customer = occurrences.customer and ranges.visit = occurrences.visit
) as ranges
where first_new < reached
{% endmacro %}


{# Output: customer, visit, moment, and the numbers of the customer's visits that are too_soon to
           follow it and that are `reached` by the latest time at which one could.
   Grain:  one row per visit. #}
{% macro following_ranges(visits) %}
select customer, visit, moment
    {% for name, span in {
        "too_soon": (visits.spans.min_gap or 1) - 1, "reached": visits.reach
    }.items() %},
    {# Times lie under 2^62 apart, so an age and a span cannot overflow together. #}
    count(*) over (
        partition by customer order by age range between unbounded preceding
        and {{ "unbounded" if span is none or span >= 2 ** 62 else span }} following
    ) as {{ name }}
    {% endfor %}
from (
    select customer, visit, moment, moment - min(moment) over (partition by customer) as age
    from {{ visits.table }}
) as aged
{% endmacro %}


{# Input:  a query of (element, customer, visits).
   Output: those columns, `others` (the customer's remaining visits), and the log factorials of
           those and of all the visits, log_others and log_all.
   Grain:  one row per row of the input. #}
{% macro other_visits(stage, counted) %}
{% set factorials = assoc.work_table(stage, "factorials") %}
select
    counted.*,
    of_others.number as others,
    of_others.log_factorial as log_others,
    of_all.log_factorial as log_all
from ({{ counted }}) as counted
inner join {{ assoc.work_table(stage, "histories") }} as histories
    on histories.customer = counted.customer
inner join {{ factorials }} as of_all on of_all.number = histories.visit_count
inner join {{ factorials }} as of_others
    on of_others.number = histories.visit_count - counted.visits
order by counted.customer
{% endmacro %}


{# Chances are added as whole numbers, so that the order of the rows cannot change a digit.
   Output: the table `expectations`. #}
{% macro expected_matches(stage) %}
{% set miss = "exp(greatest(holdings.log_others + openings.log_others - openings.log_all"
    ~ " - neither.log_factorial, -40))" %}
select
    pairs.sequence,
    {{ assoc.ratio(
        "sum(cast(floor(0.5 + " ~ 2 ** 32 ~ " * case when holdings.others < openings.visits"
        ~ " then 1 else 1 - " ~ miss ~ " end) as bigint))", 2 ** 32
    ) }} as expected_customer_count
from {{ assoc.spread(stage, assoc.work_table(stage, "openings")) }} as openings
inner join (select sequence, head, code from {{ assoc.level_table(stage, 2) }} where is_new)
    as pairs on pairs.head = openings.element
inner join {{ assoc.work_table(stage, "holdings") }} as holdings
    on holdings.element = pairs.code and holdings.customer = openings.customer
inner join {{ assoc.work_table(stage, "factorials") }} as neither
    on neither.number = greatest(holdings.others - openings.visits, 0)
group by pairs.sequence
{% endmacro %}
