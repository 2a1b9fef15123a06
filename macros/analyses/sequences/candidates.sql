{# The candidates of one size are the joined sequences that quick tests cannot rule out. Without
   limits on time those tests are exact for sequences of several elements.
   Columns: sequence, head, tail, prefix, element (null if it is one itself), code and is_new, as in
            levels.sql, and customer_count, which is at least the true one. #}

{% macro joining_steps(stage, size) %}
    {{ return(
        (assoc.pair_steps(stage) if size == 2
            else assoc.create_steps(stage, "joined", assoc.joined_candidates(stage, size)))
        + ([] if stage.visits.is_timed else assoc.index_steps(stage, size))
    ) }}
{% endmacro %}


{# After some steps, count the joined sequences if they need it, and go on to match them. #}
{% macro count_joined(stage, steps=[]) %}
    {% set size, lookups = stage.levels | length, stage.levels[-1].lookups %}
    {% set cost = assoc.pair_cost(lookups) if size == 2 else lookups %}
    {% do stage.update({"lookups": stage.lookups + cost}) %}
    {{ return(assoc.continue_with(assoc.match_candidates, steps + assoc.numbering_steps(stage,
        assoc.work_table(stage, "joined") if size == 2 or stage.visits.is_timed
        else "(" ~ assoc.reached(stage, size) ~ ")"
    ) + assoc.look_ahead_steps(stage))) }}
{% endmacro %}


{# Steps that make the candidates from a relation that reads `joined`, and read their totals. #}
{% macro numbering_steps(stage, possible) %}
    {% set candidates %}
    select
        cast({{ stage.numbered }} + row_number() over (order by prefix, head, tail, is_new)
            as integer) as sequence,
        possible.*
    from {{ possible }} as possible
    {% endset %}
    {{ return(
        assoc.as_written(assoc.create_steps(stage, "candidates", candidates))
        + assoc.drop_steps(stage, ["joined"])
        + [assoc.read_step("candidates",
            "select count(*) as candidates, sum(customer_count) as matches,"
            ~ " count(case when prefix = 0 then 1 end) as elements from "
            ~ assoc.work_table(stage, "candidates")
        )]
    ) }}
{% endmacro %}


{# What counting this size needs of the level before. Pairs are counted without words. #}
{% macro index_steps(stage, size) %}
    {% set steps = assoc.packing_steps(stage, size) if stage.settings.max_size > 2 else [] %}
    {% if size - 1 in stage.element_sizes %}
        {% do steps.extend(assoc.create_steps(stage, "visit_bitmaps_" ~ (size - 1),
            assoc.visit_bitmaps(assoc.ending_joined(stage, "occurrences", size - 1))
        )) %}
    {% endif %}
    {{ return(steps) }}
{% endmacro %}


{# Join each sequence to those that go on where it leaves off. The candidate without its last item
   but one must be frequent too, unless that leaves a hole that max_gap may not allow.
   Output: the candidates' columns, less `sequence`. #}
{% macro joined_candidates(stage, size) %}
{% set previous, settings = assoc.level_table(stage, size - 1), stage.settings %}
select
    head.sequence as head,
    tail.sequence as tail,
    case when tail.is_new then head.sequence else head.prefix end as prefix,
    case when tail.is_new or head.prefix <> 0 then tail.element end as element,
    tail.code,
    tail.is_new,
    least(head.customer_count, tail.customer_count) as customer_count
from {{ previous }} as head
inner join {{ previous }} as tail on tail.head = head.tail
{{ "inner" if stage.visits.spans.max_gap is none else "left" }} join {{ previous }} as sibling
    on sibling.head = head.head
    and sibling.code = tail.code
    and sibling.is_new = (head.is_new or tail.is_new)
where (sibling.sequence is not null or (head.is_new and tail.is_new))
    and case
        when tail.is_new then head.element_count < {{ settings.max_elements or size }}
        else head.element_size < {{ settings.max_element_size or size }}
    end
order by prefix
{% endmacro %}


{# Output: the candidates that are single elements, and the others that are frequent. #}
{% macro reached(stage, size) %}
{% set candidates = assoc.work_table(stage, "joined") %}
select head, tail, candidates.prefix, candidates.element, code, is_new, counted.customer_count
from {{ candidates }} as candidates
inner join ({{ assoc.counted_steps(stage, size, assoc.spread(stage, candidates)) }}) as counted
    on counted.prefix = candidates.prefix and counted.element = candidates.element
union all
select * from {{ candidates }} where prefix = 0
{% endmacro %}
