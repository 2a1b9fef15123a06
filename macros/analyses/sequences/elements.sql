{# An element is a set of items in one visit. It is a sequence too, and has that one's number.
   These work tables describe the elements of k items, for each k in stage.element_sizes:

   occurrences_k    (element, customer, visit), a row per visit that holds the element.
   visit_bitmaps_k  (element, customer, after, upto, base, bits), a row per run of 62 visits that
                    holds it. Bit i is visit base + i. The row has the next occurrence after any
                    visit from `after` to `upto` - 1.
   visit_ranges_k   (element, customer, first_visit, last_visit), a row per customer with it. #}

{# The tables of that name for all sizes, as one relation. #}
{% macro of_all_sizes(stage, name, sizes, is_spread=false) -%}
    (
        {% for size in sizes %}
        {% set table = assoc.work_table(stage, name ~ "_" ~ size) %}
        {{ "union all" if not loop.first }}
        select * from {{ assoc.spread(stage, table) if is_spread else table }} as of_one_size
        {% endfor %}
    )
{%- endmacro %}


{# The rows of such a table whose element ends a candidate. An element that follows no single item
   often enough follows nothing longer either, so those of the next level are all that matter. #}
{% macro ending_joined(stage, name, size) -%}
    (
        select * from {{ assoc.work_table(stage, name ~ "_" ~ size) }}
        where element in (select element from {{ assoc.work_table(stage, "joined") }})
    )
{%- endmacro %}


{# Steps that describe the candidates of this size that are single elements. #}
{% macro element_steps(stage, size) %}
    {% set occurrences = assoc.larger_occurrences(stage, size) %}
    {{ return(
        assoc.as_written(assoc.create_steps(stage, "occurrences_" ~ size, occurrences))
        + assoc.visit_range_steps(stage, size)
    ) }}
{% endmacro %}


{# Rows that come a customer at a time find that customer's other rows in the CPU's cache. #}
{% macro visit_range_steps(stage, size) %}
    {% set visit_ranges %}
    select element, customer, min(visit) as first_visit, max(visit) as last_visit
    from {{ assoc.work_table(stage, "occurrences_" ~ size) }}
    group by element, customer
    order by customer
    {% endset %}
    {{ return(assoc.create_steps(stage, "visit_ranges_" ~ size, visit_ranges)) }}
{% endmacro %}


{# Output: an occurrences table, for the candidates that add an item to a smaller element. A single
   item starts far more candidates than a visit has items, so pairs are taken from the visits. #}
{% macro larger_occurrences(stage, size) %}
{% set candidates = "(select sequence, head, code from " ~ assoc.work_table(stage, "candidates")
    ~ " where prefix = 0) as candidates on candidates.head = smaller.element" %}
{% set added = assoc.work_table(stage, "occurrences_1")
    ~ " as added on added.customer = smaller.customer and added.visit = smaller.visit" %}
select candidates.sequence as element, smaller.customer, smaller.visit
from {{ assoc.spread(stage, assoc.work_table(stage, "occurrences_" ~ (size - 1))) }} as smaller
inner join {{ added ~ " and added.element > smaller.element" if size == 2 else candidates }}
inner join {{ candidates if size == 2 else added }} and added.element = candidates.code
{% endmacro %}


{# Output: a visit_bitmaps table. #}
{% macro visit_bitmaps(occurrences) %}
select
    element,
    customer,
    coalesce(lag(upto) over (partition by element, customer order by base), -1) as after,
    upto,
    base,
    bits
from (
    select
        element,
        customer,
        visit - {{ assoc.modulo("visit", 62) }} as base,
        max(visit) as upto,
        {{ assoc.bit_or_agg(assoc.bit_at(assoc.modulo("visit", 62))) }} as bits
    from {{ occurrences }} as occurrences
    group by 1, 2, 3
) as runs
{% endmacro %}
