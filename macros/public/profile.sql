{# The body of a model that describes a ref or source. The overview is in <model>__run.
   Output: min_support, min_count, frequent_items, frequent_pairs, is_suggested.
   Grain:  one row per support on a ladder. #}
{% macro profile(source) %}
    {{ return(assoc.iterative_model(
        "profile", source, assoc.resolve_settings(kwargs, ["source"])
    )) }}
{% endmacro %}
