{# Where sequences end. The work table ends_k has those of k items.
   Columns: sequence, customer, visit, moment, gap (since the element before), and under limits on
            time `began`, the latest moment at which a match that ends there can begin.
   Grain:   one row per sequence and customer, for the first end. Under limits on time a later end
            may lead on where the first does not, so there is a row for every one. #}

{# Input:  a relation of (sequence, prefix, element).
   Output: sequence, element, and the other columns of an end of the prefix.
   Grain:  one row per sequence and end of its prefix. #}
{% macro prefix_ends(stage, steps) %}
    {% set ends = assoc.of_all_sizes(
        stage, "ends", range(1, stage.levels | length), is_spread=true
    ) %}
    {{ return(assoc.joined_first(
        "select steps.sequence, element, customer, visit, moment"
        ~ (", began" if stage.visits.is_timed else "") ~ " from " ~ ends ~ " as ends"
        ~ " inner join " ~ steps ~ " as steps on steps.prefix = ends.sequence"
    )) }}
{% endmacro %}


{# Steps that add to the work table `supports` the candidates whose numbers meet a condition. #}
{% macro end_steps(stage, size, numbers, batch, has_elements) %}
    {% set steps = "(select sequence, prefix, element from " ~ assoc.work_table(stage, "candidates")
        ~ " where prefix <> 0 and " ~ numbers ~ ")" %}
    {% set ends = (
        assoc.timed_ends if assoc.has_every_end(stage, size)
        else assoc.first_pair_ends if stage.visits.is_timed else assoc.first_ends
    )(stage, steps) %}
    {% if has_elements and batch == 0 %}
        {% set ends = ends ~ " union all " ~ assoc.element_ends(stage, size) %}
    {% endif %}
    {% if size == stage.settings.max_size %}
        {% set supports = assoc.supports(stage, size, "(" ~ ends ~ ")") %}
        {{ return(assoc.as_written(assoc.filling_steps(stage, "supports", supports, batch))) }}
    {% endif %}
    {% set stored = "(select * from " ~ assoc.work_table(stage, "ends_" ~ size)
        ~ " where " ~ numbers ~ ")" %}
    {{ return(
        assoc.as_written(assoc.filling_steps(stage, "ends_" ~ size, ends, batch))
        + assoc.filling_steps(stage, "supports", assoc.supports(stage, size, stored), batch)
    ) }}
{% endmacro %}


{# Output: the ends of the elements of this size. #}
{% macro element_ends(stage, size) %}
{% set is_every = assoc.has_every_end(stage, size) %}
select
    element as sequence,
    found.customer,
    visits.visit,
    moment,
    {{ assoc.count_literal(none) }} as gap
    {{ ", moment as began" if is_every }}
from {{ assoc.work_table(
    stage, ("occurrences_" if is_every else "visit_ranges_") ~ size
) }} as found
inner join {{ stage.visits.table }} as visits
    on visits.customer = found.customer
    and visits.visit = found.{{ "visit" if is_every else "first_visit" }}
{% endmacro %}


{# Input:  a relation of (sequence, prefix, element).
   Output: their ends, at the element's next occurrence after the prefix's end. #}
{% macro first_ends(stage, steps) %}
{% set later = assoc.bit_and("bits", "-" ~ assoc.bit_at("greatest(ends.visit + 1 - base, 0)")) %}
select sequence, found.customer, visits.visit, visits.moment, visits.moment - found.moment as gap
from (
    select
        ends.sequence,
        ends.customer,
        ends.moment,
        {# The place of the lowest bit is the number of bits below it. #}
        base + {{ assoc.popcount(assoc.bit_and(later, "-" ~ later) ~ " - 1") }} as visit
    from {{ assoc.prefix_ends(stage, steps) }} as ends
    inner join {{ assoc.of_all_sizes(stage, "visit_bitmaps", stage.element_sizes) }}
        as visit_bitmaps
        on visit_bitmaps.element = ends.element
        and visit_bitmaps.customer = ends.customer
        and visit_bitmaps.upto > ends.visit
        and visit_bitmaps.after <= ends.visit
) as found
inner join {{ stage.visits.table }} as visits
    on visits.customer = found.customer and visits.visit = found.visit
{% endmacro %}


{# Input:  a relation of (sequence, prefix, element).
   Output: their ends, at every occurrence that the limits allow. The gap is from the earliest end
           of the prefix that leads there. #}
{% macro timed_ends(stage, steps) %}
{% set reach = stage.visits.reach %}
select
    ends.sequence,
    ends.customer,
    found.visit,
    found.moment,
    max(found.moment - ends.moment) as gap,
    max(ends.began) as began
from {{ assoc.prefix_ends(stage, steps) }} as ends
inner join ({{ assoc.timed_occurrences(stage, steps) }}) as found
    on found.element = ends.element
    and found.customer = ends.customer
    {% if reach %}
    and found.period = {{ assoc.int_divide("ends.moment", reach) }}
    {% endif %}
    and {{ assoc.follows_in_time(stage.visits.spans) }}
group by ends.sequence, ends.customer, found.visit, found.moment
{% endmacro %}


{# Time is cut into periods as long as the reach, so an occurrence follows only ends of its own
   period or the one before. Joining on that spares comparing it with all of the customer's ends.
   Output: element, customer, visit, moment, and if there is a reach, period.
   Grain:  one row per occurrence of an element of `steps`, and period whose ends it may follow. #}
{% macro timed_occurrences(stage, steps) %}
{% set reach = stage.visits.reach %}
select element, visits.*
    {{ ", " ~ assoc.int_divide("visits.moment", reach) ~ " - back as period" if reach }}
from {{ assoc.of_all_sizes(stage, "occurrences", stage.element_sizes) }} as occurrences
inner join {{ stage.visits.table }} as visits
    on visits.customer = occurrences.customer and visits.visit = occurrences.visit
{{ "cross join (select 0 as back union all select 1) as periods" if reach }}
where element in (select element from {{ steps }} as steps)
{% endmacro %}


{# True where an occurrence, `found`, can follow an end, `ends`, within the limits on time. #}
{% macro follows_in_time(spans) -%}
    found.moment > ends.moment
    {% for name, test in {
        "min_gap": "ends.moment >=", "max_gap": "ends.moment <=", "window": "ends.began <="
    }.items() if spans[name] is not none %}
    and found.moment - {{ test }} {{ spans[name] }}
    {% endfor %}
{%- endmacro %}


{# Output: sequence, customer_count, median_gap (at the customers' first ends).
   Grain:  one row per sequence among these ends. #}
{% macro supports(stage, size, ends) %}
select
    sequence,
    count(*) as customer_count,
    {{ assoc.median_of("gap") }} as median_gap
{% if assoc.has_every_end(stage, size) %}
from (
    select
        sequence,
        gap,
        row_number() over (partition by sequence, customer order by visit) as place
    from {{ ends }} as ends
) as placed
where place = 1
{% else %}
from {{ ends }} as ends
{% endif %}
group by sequence
{% endmacro %}
