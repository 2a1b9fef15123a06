{# Arithmetic on counts. Doubles hold whole numbers exactly up to 9e15, and never overflow. #}

{% macro ratio(numerator, denominator) -%}
    ({{ assoc.as_double(numerator) }} / nullif({{ denominator }}, 0))
{%- endmacro %}


{% macro product(left, right) -%}
    ({{ assoc.as_double(left) }} * ({{ right }}))
{%- endmacro %}


{% macro minus(left, right) -%}
    (({{ left }}) - ({{ right }}))
{%- endmacro %}


{# How many more baskets hold both sides than chance would have it, times the total. The products
   are formed in integers, since at a billion baskets their difference is lost in doubles. #}
{% macro excess(both, antecedent, consequent, total) -%}
    {{ assoc.as_double(
        "cast(" ~ total ~ " as " ~ assoc.wide_type() ~ ") * (" ~ both ~ ") - cast("
        ~ antecedent ~ " as " ~ assoc.wide_type() ~ ") * (" ~ consequent ~ ")"
    ) }}
{%- endmacro %}


{% macro either(both, antecedent, consequent) -%}
    (({{ antecedent }}) + ({{ consequent }}) - ({{ both }}))
{%- endmacro %}


{# The baskets with both sides, the antecedent alone, the consequent alone, and neither. #}
{% macro contingency(both, antecedent, consequent, total) %}
    {{ return([
        "(" ~ both ~ ")",
        assoc.minus(antecedent, both),
        assoc.minus(consequent, both),
        assoc.minus(total, assoc.either(both, antecedent, consequent)),
    ]) }}
{% endmacro %}


{# The product of the baskets with and without each side. #}
{% macro margins(antecedent, consequent, total) -%}
    ({{ assoc.product(antecedent, consequent) }}
        * {{ assoc.product(assoc.minus(total, antecedent), assoc.minus(total, consequent)) }})
{%- endmacro %}
