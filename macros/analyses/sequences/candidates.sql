{# Contenders are the candidates of one size that quick tests cannot rule out. Without limits on
   time those tests are exact for sequences of several elements.
   Columns: sequence, head, tail, prefix, element (null if it is one itself), code and is_new, as in
            levels.sql, and customer_count, which is at least the true one. #}

{% macro contender_steps(run, size) %}
    {% set is_counted = size == 2 or run.is_timed %}
    {% set contenders %}
    select
        cast({{ run.numbered }} + row_number() over (order by prefix, head, tail, is_new)
            as integer) as sequence,
        possible.*
    from {{ assoc.work_table(run, "candidates") if is_counted
        else "(" ~ assoc.reached(run, size) ~ ")" }} as possible
    {% endset %}
    {{ return(
        (assoc.pair_steps(run) if size == 2
            else assoc.create_steps(run, "candidates", assoc.joined_candidates(run, size)))
        + ([] if run.is_timed else assoc.index_steps(run, size))
        + assoc.as_written(assoc.create_steps(run, "contenders", contenders))
        + assoc.drop_steps(run, ["candidates"])
    ) }}
{% endmacro %}


{# What counting this size needs of the level before. Pairs are counted without words. #}
{% macro index_steps(run, size) %}
    {% set steps = assoc.packing_steps(run, size) if run.settings.max_size > 2 else [] %}
    {% if size - 1 in run.element_sizes %}
        {% do steps.extend(assoc.create_steps(run, "stretches_" ~ (size - 1),
            assoc.stretches(assoc.ending_candidates(run, "occurrences", size - 1))
        )) %}
    {% endif %}
    {{ return(steps) }}
{% endmacro %}


{# Join each sequence to those that go on where it leaves off. The candidate without its last item
   but one must be frequent too, unless that leaves a hole that max_gap may not allow.
   Output: the contenders' columns, less `sequence`. #}
{% macro joined_candidates(run, size) %}
{% set previous, settings = assoc.level_table(run, size - 1), run.settings %}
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
{{ "inner" if run.spans.max_gap is none else "left" }} join {{ previous }} as sibling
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
{% macro reached(run, size) %}
{% set candidates = assoc.work_table(run, "candidates") %}
select head, tail, candidates.prefix, candidates.element, code, is_new, counted.customer_count
from {{ candidates }} as candidates
inner join ({{ assoc.counted_steps(run, size) }}) as counted
    on counted.prefix = candidates.prefix and counted.element = candidates.element
union all
select * from {{ candidates }} where prefix = 0
{% endmacro %}
