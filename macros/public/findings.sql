{# The body of a model that holds the distinct findings among the rules of a rules model.
   Output: the findings table.
   Grain:  one row per finding. #}
{% macro findings(rules) %}
    {{ return(assoc.iterative_model(
        "findings", rules, assoc.resolve_settings(kwargs, ["findings"]), {"rules": rules}
    )) }}
{% endmacro %}
