{# A rule's counts and measures on other baskets, for a select list.
   Input: the relations both_sides_counts, antecedent_counts and consequent_counts. #}
{% macro recounted_measures(prefix) -%}
    {% set counts = assoc.recounts(prefix) %}
    {% for name in assoc.rule_counts() %}
    {{ counts[loop.index0] }} as {{ prefix }}_{{ name }},
    {% endfor %}
    {{ assoc.support(counts[0], counts[3]) }} as {{ prefix }}_support,
    {{ assoc.confidence(counts[0], counts[1]) }} as {{ prefix }}_confidence,
    {{ assoc.lift(*counts) }} as {{ prefix }}_lift
{%- endmacro %}


{% macro recounts(prefix) %}
    {{ return([
        "both_sides_counts." ~ prefix ~ "_basket_count",
        "antecedent_counts." ~ prefix ~ "_basket_count",
        "consequent_counts." ~ prefix ~ "_basket_count",
        "both_sides_counts." ~ prefix ~ "_total_basket_count",
    ]) }}
{% endmacro %}


{# Rules on other baskets, however rare they are there.
   Input:  a relation of rules; one of their itemsets with new_basket_count and
           new_total_basket_count; and those baskets' size classes or none.
   Output: the columns of the rules; recounted_measures with the prefix new; and
           new_expected_basket_count, which allows for basket size if there are classes.
   Grain:  one row per rule, and segment. #}
{% macro recounted_rules(rules, recounts, classes, settings, deepest) %}
{% set counts = assoc.recounts("new") %}
{% set plain = assoc.ratio(assoc.product(counts[1], counts[2]), counts[3]) %}
select
    rules.*,
    {{ assoc.recounted_measures("new") }},
    coalesce({{ "case when one_size.basket_count is null then expected.basket_count else " ~ plain
        ~ " end" if classes else plain }}, 0) as new_expected_basket_count
from {{ rules }} as rules
{# These always match. As inner joins, DuckDB would pair all sides of a segment first. #}
{% for alias, id in {
    "antecedent": "rules.antecedent_id",
    "consequent": "rules.consequent_id",
    "both_sides": assoc.bit_xor("rules.antecedent_id", "rules.consequent_id"),
}.items() %}
left join {{ recounts }} as {{ alias }}_counts
    on {{ alias }}_counts.itemset_id = {{ id }}
    {{ assoc.and_segment(settings, alias ~ "_counts", "rules") }}
{% endfor %}
{% if classes %}
left join {{ assoc.classes_of_one_size(classes, settings) }} as one_size
    on one_size.basket_count = {{ counts[3] }}
    {{ assoc.and_segment(settings, "one_size", "rules") }}
left join ({{ assoc.expected_of_splits(
    "(select sized.*, antecedent_size + consequent_size as set_size from " ~ rules ~ " as sized)",
    classes, settings, deepest
) }}) as expected
    on expected.antecedent_id = rules.antecedent_id
    and expected.consequent_id = rules.consequent_id
    {{ assoc.and_segment(settings, "expected", "rules") }}
{% endif %}
{% endmacro %}
