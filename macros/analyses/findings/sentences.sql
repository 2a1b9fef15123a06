{# Findings as sentences, which are written in SQL so that they lie in the table. #}

{# Input: `rules`, `bundles`, and `others`, the itemset of the bundle's further items or nulls. #}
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
    || {{ assoc.joined_text("rules.antecedent", "' and '") }} || ', '
    || case when rules.surprise < 0 then 'only ' else '' end
    || {{ assoc.count_text("rules.basket_count") }}
    || ' (' || {{ assoc.share_text("rules.confidence") }} || ') '
    || '{{ "have" if is_table else "also have" }} '
    || {{ assoc.joined_text("rules.consequent", "' and '") }}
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
    {# That half of these baskets have milk too is no news, if a quarter of all baskets do. #}
    || case when bundles.basket_count >= 5 * others.support * rules.basket_count then
        ' Among those with both, ' || {{ assoc.count_text("bundles.basket_count") }} || ' have '
        || {{ assoc.joined_text("others.items", "' and '") }} || ' too.'
        else ''
    end
{%- endmacro %}


{# A number of at least 0, which keeps one decimal if it is below 10. #}
{% macro rounded_text(number) -%}
    {% set tenths = "cast(floor(10 * " ~ number ~ " + 0.5) as bigint)" -%}
    case
        when {{ tenths }} = 0 then 'under 0.1'
        when {{ tenths }} < 100 then {{ assoc.as_text(assoc.int_divide(tenths, 10)) }}
            || '.' || {{ assoc.as_text(assoc.modulo(tenths, 10)) }}
        else {{ assoc.count_text("cast(floor(" ~ number ~ " + 0.5) as bigint)") }}
    end
{%- endmacro %}


{# A share, which reads 100% only if it is all. #}
{% macro share_text(share) -%}
    case
        when {{ share }} >= 1 then '100'
        when {{ share }} >= 0.995 then 'over 99'
        when {{ share }} >= 0.01
            then {{ assoc.as_text("cast(floor(100 * " ~ share ~ " + 0.5) as bigint)") }}
        else 'under 1'
    end || '%'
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
