{# Input:  a substitutes table.
   Output: item_name, substitute_name, sentence, surprise.
   Grain:  one row per item and substitute, clearest first, at most `count` of them. #}
{% macro report_substitutes(substitutes, has_labels, count) %}
select
    {{ assoc.as_text("item_label" if has_labels else "item") }} as item_name,
    {{ assoc.as_text("substitute_label" if has_labels else "substitute") }} as substitute_name,
    substitute_text as sentence,
    surprise
from {{ substitutes }} as substitutes
order by surprise, item, substitute
limit {{ count }}
{% endmacro %}


{# Input:  a comparison table.
   Output: sentence, change, and the confidence and adjusted lift in both groups.
   Grain:  one row per change, clearest first, at most `count` of them. #}
{% macro report_comparison(comparison, count) %}
select
    comparison_text as sentence,
    change,
    confidence,
    against_confidence,
    adjusted_lift,
    against_adjusted_lift
from {{ comparison }} as comparison
where comparison_text is not null
order by rank
limit {{ count }}
{% endmacro %}
