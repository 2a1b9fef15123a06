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
