{# The body of a model that recounts a rules model on another ref or source. It takes the settings
   that say how to read that source.
   Output: the rules' counts and measures before and now (see analyses/scores/scores.sql).
   Grain:  one row per rule. #}
{% macro score(source, itemsets, rules, products=none) %}
    {{ return(assoc.iterative_model(
        "score", source, assoc.resolve_settings(kwargs, ["source"]),
        {"itemsets": itemsets, "rules": rules}, products,
    )) }}
{% endmacro %}


{# The body of a model that lists the baskets of a ref or source behind one rule of a rules model.
   Output: the basket key.
   Grain:  one row per basket that holds all of the rule's items. #}
{% macro evidence(source, rules, products=none) %}
    {{ return(assoc.iterative_model(
        "evidence", source, assoc.resolve_settings(kwargs, ["source", "evidence"]),
        {"rules": rules}, products,
    )) }}
{% endmacro %}
