{# Under limits on time, each occurrence of an item opens a range of visits that could follow it.
   Where pairs are the last level, only their first ends matter, and those visits give them far
   sooner than comparing every occurrence of one item with every occurrence of the other. #}

{% macro is_last_timed_pairs(stage, size) %}
    {{ return(stage.visits.is_timed and size == 2 and stage.settings.max_size == 2) }}
{% endmacro %}


{# Whether the ends of this size have a row for every end, and not just the first (see ends.sql). #}
{% macro has_every_end(stage, size) %}
    {{ return(stage.visits.is_timed and not assoc.is_last_timed_pairs(stage, size)) }}
{% endmacro %}


{# Output: element, customer, visit, gap (since the earliest occurrence that it could follow).
   Grain:  one row per item and visit that could follow it. #}
{% macro followers(stage) %}
select element, opened.customer, visits.visit, visits.moment - opened.moment as gap
from ({{ assoc.opened_ranges(stage) }}) as opened
{{ assoc.range_join(
    stage.visits.table, "visits", "visits.customer = opened.customer",
    "visit", "first_new", "reached"
) }}
order by element
{% endmacro %}


{# Input:  a relation of (sequence, prefix, element), of one item each.
   Output: their first ends. #}
{% macro first_pair_ends(stage, steps) %}
{% set followers = "(select * from " ~ assoc.work_table(stage, "followers")
    ~ " where element in (select prefix from " ~ steps ~ " as steps))" %}
select steps.sequence, firsts.customer, firsts.visit, {{ assoc.count_literal(none) }} as moment, gap
from (
    select heads.element as head, tails.element as tail, heads.customer, min(heads.visit) as visit
    from {{ assoc.work_table(stage, "occurrences_1") }} as tails
    inner join {{ followers }} as heads
        on heads.customer = tails.customer and heads.visit = tails.visit
    group by heads.element, tails.element, heads.customer
) as firsts
inner join {{ steps }} as steps on steps.prefix = firsts.head and steps.element = firsts.tail
inner join {{ followers }} as followers
    on followers.element = firsts.head
    and followers.customer = firsts.customer
    and followers.visit = firsts.visit
{% endmacro %}
