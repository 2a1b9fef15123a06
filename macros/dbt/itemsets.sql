{# The body of a model that mines a ref or source.
   Output: the itemsets table.
   Grain:  one row per frequent itemset. #}
{% macro itemsets(source) %}
    {{ return(assoc.iterative_model(
        "describe_source", source, assoc.resolve_settings(kwargs, ["source", "itemsets"])
    )) }}
{% endmacro %}
