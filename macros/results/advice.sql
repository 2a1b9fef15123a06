{# When a run finds no rules, say which threshold to lower, and to what. #}

{# The counts of the commonest item, and of the commonest pair among the 100 commonest items.
   Output: item_count, pair_count.
   Grain:  one row. #}
{% macro commonest_counts(lines) %}
with basket_items as (
    select distinct {{ assoc.basket_key(lines, "usable.") }}, usable.item
    from {{ lines.relation }} as usable
    inner join ({{ assoc.commonest_by_lines(lines, 100) }}) as common on common.item = usable.item
)
select
    max(case when low_item = high_item then basket_count end) as item_count,
    max(case when low_item <> high_item then basket_count end) as pair_count
from (
    select low.item as low_item, high.item as high_item, count(*) as basket_count
    from basket_items as low
    inner join basket_items as high
        on {{ assoc.same_basket(lines, "high", "low") }}
        and high.item >= low.item
    group by low.item, high.item
) as pairs
{% endmacro %}


{% macro support_advice(opened, search, row) %}
    {% set settings, table = opened.settings, opened.reading.table %}
    {% set commonest = assoc.counts_of(row) %}
    {% if settings.max_size == 1 %}
        {{ return("A rule needs two items: raise `max_size` to 2.") }}
    {% endif %}

    {% if search.lines.segments or assoc.required_items(settings) %}
        {{ return(
            "No pair that meets the settings is frequent: lower `min_count` or `min_support`."
        ) }}
    {% endif %}

    {% set finding = "No pair of items reaches the minimum count of "
        ~ assoc.thousands(search.min_count) ~ ", and the commonest item has count "
        ~ assoc.thousands(commonest.item_count) %}
    {% if not commonest.pair_count %}
        {{ return(
            finding ~ ". The commonest items never share a basket: check `basket`, or lower"
            ~ " `min_count` to 1."
        ) }}
    {% endif %}
    {{ return(
        finding ~ ": lower `min_count` to " ~ commonest.pair_count ~ " (`min_support` "
        ~ assoc.rounded_down(commonest.pair_count / search.lines.basket_count) ~ ") or less."
        ~ (" Fewer `bins` would make ranges more frequent." if table and table.has_numbers else "")
    ) }}
{% endmacro %}


{# The best that any rule of these itemsets reaches. A pair's rule is always allowed by the size
   settings, and no rule is more confident than one with a single consequent item. #}
{% macro best_measures(tables, settings, largest_size) %}
    {% set unfiltered = dict(
        settings, min_confidence=0, min_lift=none, top_k=none, max_consequent_size=1,
        measures=none, non_redundant=false, alpha=none, min_customers=none, size_classes=none
    ) %}
    {{ return(assoc.best_among(
        assoc.rules_of(tables.itemsets, tables.record, unfiltered, largest_size), settings
    )) }}
{% endmacro %}


{# Output: confidence; lift, among the rules that reach min_confidence.
   Grain:  one row. #}
{% macro best_among(rules, settings) %}
select
    max(confidence) as confidence,
    max(case when confidence >= {{ assoc.double_literal(settings.min_confidence) }} then lift end)
        as lift
from ({{ rules }}) as all_rules
{% endmacro %}


{% macro threshold_advice(settings, best) %}
    {% if best.confidence is none %}
        {{ return("No frequent itemset has the items asked for: lower `min_count`.") }}
    {% elif best.lift is not none and best.lift >= (settings.min_lift or 0) %}
        {{ return(
            "No rule is significant: raise `alpha`, lower `max_size`, or use more baskets."
            if settings.alpha else "No rule has enough customers: lower `min_customers`."
            if settings.get("min_customers")
            else "Every rule is redundant: leave out `non_redundant`."
        ) }}
    {% elif best.lift is not none %}
        {{ return(
            "No rule reaches a lift of " ~ settings.min_lift | float ~ ": lower `min_lift` to "
            ~ assoc.rounded_down(best.lift) ~ " or less."
        ) }}
    {% endif %}
    {{ return(
        "No rule reaches a confidence of " ~ settings.min_confidence
        ~ ": lower `min_confidence` to " ~ assoc.rounded_down(best.confidence) ~ " or less"
        ~ (", and then `min_lift` if need be." if settings.min_lift else ".")
    ) }}
{% endmacro %}


{# Three significant digits, never above the value, so that following the advice works. #}
{% macro rounded_down(value) %}
    {% set number = value | float %}
    {% for digits in range(2, 20) if number * 10 ** digits >= 100 %}
        {{ return((number * 10 ** digits) | int / 10 ** digits) }}
    {% endfor %}
{% endmacro %}
