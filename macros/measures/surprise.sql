{# Large baskets hold everything, so any two items meet more often than lift assumes. These measures
   compare a count with what chance would give among baskets of about equal size. #}

{# The largest s with 2^s <= size^3, which makes three classes to a doubling. The tiny addend makes
   up for rounding where the two are equal. #}
{% macro size_class(basket_size) -%}
    cast(floor(
        3 * ln({{ assoc.as_double(basket_size) }}) / ln({{ assoc.as_double(2) }}) + 1e-12
    ) as integer)
{%- endmacro %}


{# The baskets of one size class that chance would give both sides of a rule. This is the term of
   Cochran, Mantel and Haenszel, less a little because the antecedent takes up places in a basket.
   Input: the class's counts of the two sides and of all baskets, and the result of room_left. #}
{% macro expected_in_class(antecedent, consequent, total, room) -%}
    {% set p, q = assoc.ratio(antecedent, total), assoc.ratio(consequent, total) -%}
    ({{ total }} * ({{ p }} * {{ q }}) * (1 - (1 - {{ room }}) * ((1 - {{ p }}) * (1 - {{ q }}))))
{%- endmacro %}


{# The share of the ways to place a consequent in a basket of mean_size that an antecedent leaves
   open. `deepest` is a number that no consequent's size exceeds. #}
{% macro room_left(mean_size, antecedent_size, consequent_size, deepest) -%}
    (
        {% for placed in range(deepest) %}
        {% set free = "(" ~ mean_size ~ " - " ~ placed ~ ")" %}
        {{ "*" if not loop.first }}
        case
            when {{ consequent_size }} <= {{ placed }} then 1
            when {{ free }} <= {{ antecedent_size }} then 0
            else ({{ free }} - {{ antecedent_size }}) / {{ free }}
        end
        {% endfor %}
    )
{%- endmacro %}


{# The sum of up to 64 numbers that are not negative. Their whole parts and their fractions are
   added as whole numbers, so that the order of the rows cannot change the last digit. #}
{% macro steady_sum(term) -%}
    (
        sum(floor({{ term }}))
        + sum(floor(({{ term }} - floor({{ term }})) * {{ 2 ** 47 }})) / {{ 2 ** 47 }}
    )
{%- endmacro %}


{% macro adjusted_lift(count, expected) -%}
    {{ assoc.ratio(count, expected) }}
{%- endmacro %}


{# The Poisson log-likelihood ratio of a count, negated where that is below the expected one.
   It weighs strength and evidence together, and exp(-surprise) bounds the p-value. #}
{% macro surprise(count, expected) -%}
    {# A count of 0 has no logarithm, but makes its term 0. #}
    {% set lift = assoc.ratio("greatest(" ~ count ~ ", 1)", expected) -%}
    (
        case when {{ count }} < {{ expected }} then -1 else 1 end
        * ({{ count }} * ln({{ lift }}) - ({{ count }} - {{ expected }}))
    )
{%- endmacro %}
