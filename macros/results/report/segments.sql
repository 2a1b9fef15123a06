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


{# The pairs of items that are a rule in both of two large segments, with the test of `compare`.
   Input:  the itemsets and rules of a run with segments, which must be adjusted.
   Output: segment, other_segment, antecedent, consequent, both counts and the expected one in each
           segment, change.
   Grain:  one row per pair of segments and rule, at most `each` per pair, clearest first. #}
{% macro report_segment_pairs(itemsets, rules, settings, segment_count, each) %}
with {{ assoc.report_large_segment_pairs(itemsets, rules, settings, segment_count) }},
tested_pairs as ({{ assoc.report_tested_pairs("pairs", settings) }})
select * from (
    select
        changes.*,
        row_number() over (
            partition by segment, other_segment order by evidence desc nulls last, id
        ) as turn
    from ({{ assoc.with_changes("tested_pairs") }}) as changes
) as turns
where turn <= {{ each }}
order by turn
{% endmacro %}


{# A rule and its reverse are one test, so the one from the rarer item stands for both. #}
{% macro report_tested_pairs(pairs, settings) %}
{% set groups = [] %}
select
    {{ assoc.as_text("one.segment_id") }} as segment,
    {{ assoc.as_text("other.segment_id") }} as other_segment,
    {{ assoc.as_text("one.rule_id") }} as id,
    one.{{ assoc.shown_items(settings, "antecedent") }} as antecedent,
    one.{{ assoc.shown_items(settings, "consequent") }} as consequent,
    {% for side, prefix in {"one": "", "other": "other_"}.items() %}
    {% for name in ("basket_count", "antecedent_basket_count", "expected_basket_count") %}
    {{ side }}.{{ name }} as {{ prefix }}{{ name }},
    {% endfor %}
    {% do groups.append({
        "count": side ~ ".basket_count", "expected": side ~ ".expected_basket_count",
        "antecedent": side ~ ".antecedent_basket_count",
        "consequent": side ~ ".consequent_basket_count",
    }) %}
    {% endfor %}
    {{ assoc.change_cells(groups[0], groups[1], assoc.ratio(
        "one.customer_count + other.customer_count", "one.basket_count + other.basket_count"
    ) if settings.get("customer") else 1) }}
from {{ pairs }} as one
inner join {{ pairs }} as other on other.rule_id = one.rule_id and other.segment_id > one.segment_id
where one.antecedent_basket_count + other.antecedent_basket_count
        + case when one.antecedent_id < one.consequent_id then 0 else 0.5 end
    <= one.consequent_basket_count + other.consequent_basket_count
{% endmacro %}


{# The common table expressions `largest`, of segments, and `pairs`, their rules of two items. #}
{% macro report_large_segment_pairs(itemsets, rules, settings, segment_count) %}
largest as ({{ assoc.report_largest_segments(itemsets, settings.by, segment_count) }}),
pairs as (
    select * from {{ rules }} as rules
    where {{ assoc.rare_condition("antecedent_size = 1 and consequent_size = 1") }}
        and segment_id in (select segment_id from largest)
)
{% endmacro %}


{# The pairs that stand out in one large segment, and are no rule in another.
   Output: segment, other_segment, antecedent, consequent, and the counts in the first.
   Grain:  one row per two segments, in either order, and rule; at most `each` for each two. #}
{% macro report_segment_exclusives(itemsets, rules, settings, segment_count, each) %}
with {{ assoc.report_large_segment_pairs(itemsets, rules, settings, segment_count) }}
select * from (
    select
        {{ assoc.as_text("one.segment_id") }} as segment,
        {{ assoc.as_text("largest.segment_id") }} as other_segment,
        one.{{ assoc.shown_items(settings, "antecedent") }} as antecedent,
        one.{{ assoc.shown_items(settings, "consequent") }} as consequent,
        one.basket_count,
        one.antecedent_basket_count,
        one.expected_basket_count,
        row_number() over (
            partition by one.segment_id, largest.segment_id order by one.surprise desc, one.rule_id
        ) as turn
    from pairs as one
    cross join largest
    left join pairs as other
        on other.rule_id = one.rule_id and other.segment_id = largest.segment_id
    where other.rule_id is null and one.surprise >= 4.6
        and one.antecedent_basket_count <= one.consequent_basket_count
) as turns
where turn <= {{ each }}
order by turn
{% endmacro %}
