{# The body of a model that finds the items of a ref or source that replace each other.
   Output: the substitutes table.
   Grain:  one row per item and substitute. #}
{% macro substitutes(source, products=none) %}
    {{ return(assoc.iterative_model(
        "substitutes", source, assoc.resolve_settings(kwargs, ["substitutes"]), products=products
    )) }}
{% endmacro %}


{# The body of a model that compares the rules of a ref or source between segments or periods.
   Output: the comparison table.
   Grain:  one row per rule and pair of groups. #}
{% macro compare(source, products=none) %}
    {{ return(assoc.iterative_model(
        "compare", source, assoc.resolve_settings(kwargs, ["compare"]), products=products
    )) }}
{% endmacro %}
