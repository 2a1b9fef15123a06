{# The body of a model that offers items to the baskets of a ref or source, by a rules model. With
   `cart`, the source is none.
   Output: the recommendations table.
   Grain:  one row per basket and item offered. #}
{% macro recommend(source, rules) %}
    {{ return(assoc.iterative_model(
        "recommend", source or rules,
        assoc.resolve_settings(kwargs, ["source", "ranking", "recommend"]), {"rules": rules},
    )) }}
{% endmacro %}


{# The body of a model that has each item's top companions in a rules model.
   Output: the also_bought table.
   Grain:  one row per item and companion. #}
{% macro also_bought(rules) %}
    {% set settings = assoc.resolve_settings(kwargs, ["ranking", "companions"]) %}
    {% do assoc.note_request("also_bought", settings) %}
    {% set record = assoc.mining_record(rules) %}
    {% set is_adjusted = assoc.is_adjusted(record.row) or not execute %}
    {% set ranking = assoc.companion_settings(settings, is_adjusted) %}
    {{ return(assoc.companions(rules, record.settings.get("by"), ranking)) }}
{% endmacro %}


{# The body of a model that measures how well the rules of a ref or source recommend.
   Output: the evaluation table.
   Grain:  one row per method. #}
{% macro evaluate(source) %}
    {{ return(assoc.iterative_model(
        "evaluate", source, assoc.resolve_settings(kwargs, ["ranking", "evaluate"])
    )) }}
{% endmacro %}
