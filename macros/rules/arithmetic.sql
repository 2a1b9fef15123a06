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
