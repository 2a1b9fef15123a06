{# The body of a model that offers items to the baskets of a ref or source, by a rules model. With
   `cart`, the source is none.
   Output: the recommendations table.
   Grain:  one row per basket and item offered. #}
{% macro recommend(source, rules) %}
    {{ return(assoc.iterative_model(
        "start_recommend", source or rules,
        assoc.resolve_settings(kwargs, ["source", "ranking", "recommend"]), {"rules": rules},
    )) }}
{% endmacro %}


{# The body of a model that has each item's top companions in a rules model.
   Output: the also_bought table.
   Grain:  one row per item and companion. #}
{% macro also_bought(rules) %}
    {% set itemsets = assoc.with_origins({"rules": rules}).get("itemsets", rules) %}
    {{ return(assoc.companions(
        rules, assoc.inherited_settings(itemsets).get("by"),
        assoc.resolve_settings(kwargs, ["ranking"])
    )) }}
{% endmacro %}


{# The body of a model that measures how well the rules of a ref or source recommend.
   Output: the evaluation table.
   Grain:  one row per method. #}
{% macro evaluate(source) %}
    {{ return(assoc.iterative_model(
        "start_evaluate", source, assoc.resolve_settings(kwargs, ["ranking", "evaluate"])
    )) }}
{% endmacro %}
