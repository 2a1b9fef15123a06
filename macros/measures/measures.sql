{# The measures of a rule X => Y, for use in any SQL. Each takes SQL expressions for the counts:
   `both` baskets hold X and Y, `antecedent` hold X, `consequent` hold Y, of `total` baskets.
   Each ends in a single division, so that a threshold is exact at a tie. Undefined is null. #}

{# What the setting `measures` can name. All but improvement are macros of the four counts. #}
{% macro further_measures() %}
    {{ return([
        "zhang", "jaccard", "certainty", "kulczynski", "cosine", "imbalance_ratio", "odds_ratio",
        "chi_squared", "improvement", "fisher_p",
    ]) }}
{% endmacro %}


{% macro support(both, total) -%}
    {{ assoc.ratio(both, total) }}
{%- endmacro %}


{% macro confidence(both, antecedent) -%}
    {{ assoc.ratio(both, antecedent) }}
{%- endmacro %}


{# For a query that has joined the rule's left side as `antecedent`. #}
{% macro is_confident(basket_count, settings) -%}
    {{ assoc.confidence(basket_count, "antecedent.basket_count") }}
        >= {{ assoc.double_literal(settings.min_confidence) }}
{%- endmacro %}


{% macro lift(both, antecedent, consequent, total) -%}
    {{ assoc.ratio(assoc.product(total, both), assoc.product(antecedent, consequent)) }}
{%- endmacro %}


{% macro conviction(both, antecedent, consequent, total) -%}
    {{ assoc.ratio(
        assoc.product(antecedent, assoc.minus(total, consequent)),
        assoc.product(total, assoc.minus(antecedent, both))
    ) }}
{%- endmacro %}


{% macro leverage(both, antecedent, consequent, total) -%}
    {{ assoc.ratio(
        assoc.minus(assoc.product(total, both), assoc.product(antecedent, consequent)),
        assoc.product(total, total)
    ) }}
{%- endmacro %}


{% macro zhang(both, antecedent, consequent, total) -%}
    {{ assoc.ratio(
        assoc.excess(both, antecedent, consequent, total),
        "greatest(" ~ assoc.product(both, assoc.minus(total, antecedent)) ~ ", "
            ~ assoc.product(antecedent, assoc.minus(consequent, both)) ~ ")"
    ) }}
{%- endmacro %}


{% macro jaccard(both, antecedent, consequent, total) -%}
    {{ assoc.ratio(both, assoc.either(both, antecedent, consequent)) }}
{%- endmacro %}


{% macro certainty(both, antecedent, consequent, total) -%}
    {{ assoc.ratio(
        assoc.excess(both, antecedent, consequent, total),
        assoc.product(antecedent, assoc.minus(total, consequent))
    ) }}
{%- endmacro %}


{% macro kulczynski(both, antecedent, consequent, total) -%}
    {{ assoc.ratio(
        assoc.product(both, "(" ~ antecedent ~ ") + (" ~ consequent ~ ")"),
        "2 * " ~ assoc.product(antecedent, consequent)
    ) }}
{%- endmacro %}


{# The four counts of a row of the rules table, in the order that the measures take them. #}
{% macro rule_counts() %}
    {{ return([
        "basket_count", "antecedent_basket_count", "consequent_basket_count", "total_basket_count"
    ]) }}
{% endmacro %}


{% macro cosine(both, antecedent, consequent, total) -%}
    {{ assoc.ratio(both, "sqrt(" ~ assoc.product(antecedent, consequent) ~ ")") }}
{%- endmacro %}


{% macro imbalance_ratio(both, antecedent, consequent, total) -%}
    {{ assoc.ratio(
        "abs" ~ assoc.minus(antecedent, consequent), assoc.either(both, antecedent, consequent)
    ) }}
{%- endmacro %}


{% macro odds_ratio(both, antecedent, consequent, total) -%}
    {% set a, b, c, d = assoc.contingency(both, antecedent, consequent, total) -%}
    {{ assoc.ratio(assoc.product(a, d), assoc.product(b, c)) }}
{%- endmacro %}


{# The statistic has one degree of freedom, and Yates's correction is not applied. #}
{% macro chi_squared(both, antecedent, consequent, total) -%}
    {% set excess = assoc.excess(both, antecedent, consequent, total) -%}
    {{ assoc.ratio(
        excess ~ " * " ~ excess ~ " * (" ~ total ~ ")", assoc.margins(antecedent, consequent, total)
    ) }}
{%- endmacro %}
