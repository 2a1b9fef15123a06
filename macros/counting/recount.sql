{# Count known itemsets on other lines, however rare they are there.
   Result: {itemsets, search}: a query for the itemsets with <prefix>_basket_count and
           <prefix>_total_basket_count, and the search that counted them. #}
{% macro recount_stage() %}
    {{ return({
        "start": assoc.segment_for_recount,
        "arguments": {
            "lines": "The lines, not yet in segments.",
            "itemsets": "An itemsets table.",
            "prefix": "What the names of the new columns start with.",
        },
    }) }}
{% endmacro %}


{% macro segment_for_recount(stage) %}
    {{ return(assoc.call_stage(
        assoc.segments_stage, {"lines": stage.lines, "support": {"min_count": 1}},
        assoc.size_recount
    )) }}
{% endmacro %}


{% macro size_recount(stage, lines) %}
    {% do stage.update({"lines": lines}) %}
    {{ return(assoc.continue_with(assoc.search_recount, [assoc.read_step(
        "largest", "select max(set_size) as set_size from " ~ stage.itemsets ~ " as itemsets"
    )])) }}
{% endmacro %}


{% macro search_recount(stage, answers) %}
    {{ return(assoc.call_stage(assoc.apriori_stage, {
        "lines": stage.lines, "support": {"min_count": 1}, "wanted": stage.itemsets,
        "depth": answers.largest[0].set_size or 1,
    }, assoc.finish_recount)) }}
{% endmacro %}


{% macro finish_recount(stage, search) %}
    {{ return(assoc.finish_with({
        "itemsets": assoc.recounted_itemsets(stage.itemsets, search, stage.prefix),
        "search": search,
    })) }}
{% endmacro %}


{% macro recounted_itemsets(itemsets, search, prefix) %}
{% set segments = search.lines.segments %}
select
    itemsets.*,
    coalesce(counts.basket_count, 0) as {{ prefix }}_basket_count,
    {{ "coalesce(segments.basket_count, 0)" if segments
        else assoc.count_literal(search.lines.basket_count) }} as {{ prefix }}_total_basket_count
from {{ itemsets }} as itemsets
left join ({{ assoc.level_ids(search) }}) as counts
    on counts.itemset_id = itemsets.itemset_id
{% if segments %}
    and counts.segment_id = itemsets.segment_id
left join {{ segments.table }} as segments on segments.segment_id = itemsets.segment_id
{% endif %}
{% endmacro %}
