{# The body of a model that offers items to the baskets of a ref or source, by a rules model. With
   `cart`, the source is none. With a sequence_rules model, it offers them to customers.
   Output: the recommendations table.
   Grain:  one row per basket and item offered. #}
{% macro recommend(source, rules, products=none) %}
    {{ return(assoc.iterative_model(
        "recommend", source or rules,
        assoc.resolve_settings(kwargs, ["source", "ranking", "recommend"]), {"rules": rules},
        products,
    )) }}
{% endmacro %}


{# The body of a model that has each item's top companions in a rules model.
   Output: the also_bought table.
   Grain:  one row per item and companion. #}
{% macro also_bought(rules) %}
    {% set settings = assoc.resolve_settings(kwargs, ["ranking", "companions"]) %}
    {% do assoc.note_request("also_bought", settings) %}
    {% set record = assoc.mining_record(rules) %}
    {% if not execute %}
        {{ return("") }}
    {% endif %}
    {% set ranking = assoc.companion_settings(
        settings, record.settings, assoc.is_adjusted(record.row)
    ) %}
    {% set stored = assoc.with_origins({"rules": rules}) %}
    {{ return(assoc.model_query(assoc.companions(stored, ranking))) }}
{% endmacro %}


{# The body of a model that measures how well the rules of a ref or source recommend.
   Output: the evaluation table.
   Grain:  one row per method. #}
{% macro evaluate(source, products=none) %}
    {{ return(assoc.iterative_model(
        "evaluate", source, assoc.resolve_settings(kwargs, ["ranking", "evaluate"]),
        products=products,
    )) }}
{% endmacro %}
