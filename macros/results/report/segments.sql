{# Input:  the itemsets and rules tables of a run with segments.
   Output: those of report_segment_cells, total_basket_count, itemset_count, rule_count.
   Grain:  one row per segment that has itemsets, largest first, at most `count` of them. #}
{% macro report_segments(itemsets, rules, by, count) %}
select
    {{ assoc.report_segment_cells(by, "largest") }}
    largest.total_basket_count,
    largest.itemset_count,
    coalesce(counted.rule_count, 0) as rule_count
from ({{ assoc.report_largest_segments(itemsets, by, count) }}) as largest
left join (
    select segment_id, count(*) as rule_count from {{ rules }} as rules group by segment_id
) as counted on counted.segment_id = largest.segment_id
order by largest.total_basket_count desc, largest.segment_id
{% endmacro %}


{# Input:  an itemsets table with segments.
   Output: the segment columns, segment_id, total_basket_count, itemset_count.
   Grain:  one row for each of the `count` segments with the most baskets. #}
{% macro report_largest_segments(itemsets, by, count) %}
{% set key = assoc.segment_names(by) | join(", ") %}
select {{ key }}, total_basket_count, count(*) as itemset_count
from {{ itemsets }} as itemsets
group by {{ key }}, total_basket_count
order by total_basket_count desc, segment_id
limit {{ count }}
{% endmacro %}


{# For a select list, with a comma after: segment, which is its id, and segment_values. #}
{% macro report_segment_cells(by, relation) %}
    {% if by %}
    {{ assoc.as_text(relation ~ ".segment_id") }} as segment,
    {{ assoc.report_texts(by, relation) }} as segment_values,
    {% endif %}
{% endmacro %}


{# Some of the user's columns as an array of texts, so that their names cannot clash with ours. #}
{% macro report_texts(names, relation) %}
    {% set texts = [] %}
    {% for name in names %}
        {% do texts.append(assoc.as_text(relation ~ "." ~ assoc.quote_name(name))) %}
    {% endfor %}
    {{ return(assoc.array_of(texts | join(", "))) }}
{% endmacro %}
