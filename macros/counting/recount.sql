{# Count the itemsets of the table run.recounted on the run's baskets, however rare they are there.
   Result: a query for that table with <run.prefix>_basket_count and _total_basket_count. #}
{% macro start_recount(run, answers) %}
    {% do assoc.want(run, run.recounted) %}
    {% do run.update({"support": {"min_count": 1}}) %}
    {{ return(assoc.call_phase(run, assoc.start_segments, assoc.size_recount)) }}
{% endmacro %}


{% macro size_recount(run, answers) %}
    {{ return(assoc.continue_with(assoc.search_recount, [assoc.read_step(
        "largest", "select max(set_size) as set_size from " ~ run.recounted ~ " as itemsets"
    )])) }}
{% endmacro %}


{% macro search_recount(run, answers) %}
    {% do run.update({"depth": answers.largest[0].set_size or 1}) %}
    {{ return(assoc.search_at(run, 1, assoc.finish_recount)) }}
{% endmacro %}


{% macro finish_recount(run, answers) %}
    {{ return(assoc.finish_with(run, assoc.recounted_itemsets(run))) }}
{% endmacro %}


{% macro recounted_itemsets(run) %}
select
    itemsets.*,
    coalesce(counts.basket_count, 0) as {{ run.prefix }}_basket_count,
    {{ "coalesce(segments.basket_count, 0)" if run.segments
        else assoc.count_literal(run.basket_count) }} as {{ run.prefix }}_total_basket_count
from {{ run.recounted }} as itemsets
left join ({{ assoc.level_ids(run) }}) as counts
    on counts.itemset_id = itemsets.itemset_id
{% if run.segments %}
    and counts.segment_id = itemsets.segment_id
left join {{ run.segments }} as segments on segments.segment_id = itemsets.segment_id
{% endif %}
{% endmacro %}
