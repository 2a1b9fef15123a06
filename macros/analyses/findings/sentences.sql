{# A finding as a sentence.
   Input: `rules`, `bundles`, and `others`, the itemset of the bundle's further items or nulls. #}
{% macro finding_text(settings) -%}
    {% set is_table = settings.shape == "table" %}
    {% if settings.by %}
    'Where ' {% for name in settings.by %}
        || {{ assoc.quote_text((" and " if not loop.first else "") ~ name ~ " is ") }}
        || {{ assoc.as_text("rules." ~ assoc.quote_name(name)) }}
    {% endfor %} || ': of '
    {% else %}
    'Of '
    {% endif %}
    || {{ assoc.count_text("rules.antecedent_basket_count") }}
    || ' {{ "rows" if is_table else "baskets" }} with '
    || {{ assoc.listed_items(settings, "rules", "antecedent") }} || ', '
    || case when rules.surprise < 0 then 'only ' else '' end
    || {{ assoc.count_text("rules.basket_count") }}
    || ' (' || {{ assoc.share_text("rules.confidence") }} || ') '
    || '{{ "have" if is_table else "also have" }} '
    || {{ assoc.listed_items(settings, "rules", "consequent") }}
    {% if is_table %}
    || ', against ' || {{ assoc.share_text(
        assoc.support("rules.consequent_basket_count", "rules.total_basket_count")
    ) }} || ' overall.'
    {% else %}
    || '; chance would give ' || {{ assoc.rounded_text("rules.expected_basket_count") }} || '.'
    {% endif %}
    {% if settings.customer %}
    || ' They come from ' || {{ assoc.count_text("rules.customer_count") }}
    || case when rules.customer_count = 1 then ' customer.' else ' customers.' end
    {% endif %}
    {% if settings.value %}
    || ' Together they sold for ' || {{ assoc.money_sum_text("rules.itemset_value") }}
    || ', of which ' || {{ assoc.money_sum_text("rules.excess_value") }} || ' is beyond chance.'
    {% endif %}
    {# That half of these baskets have milk too is no news, if a quarter of all baskets do. #}
    || case when bundles.basket_count >= 5 * others.support * rules.basket_count then
        ' Among those with both, ' || {{ assoc.count_text("bundles.basket_count") }} || ' have '
        || {{ assoc.listed_items(settings, "others", "items") }} || ' too.'
        else ''
    end
{%- endmacro %}


{# The sentences to read first. Under a target, a condition that raises one value lowers another,
   so each condition is shown once.
   Output: rank, finding.
   Grain:  one row per finding, best first, at most `count` of them. #}
{% macro leading_findings(findings, by, count) %}
select rank, finding_text as finding
from (
    select
        rank,
        finding_text,
        row_number() over (
            partition by {{ "segment_id," if by }} antecedent_id order by rank
        ) as repeats,
        min(surprise) over () as least_surprise
    from {{ findings }} as findings
) as numbered
where repeats = 1 or least_surprise > 0
order by rank
limit {{ count }}
{% endmacro %}
