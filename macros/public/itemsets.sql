{# The body of a model that mines a ref or source. With top_k it also takes the settings of the
   rules, since they decide how low the support must go.
   Output: the itemsets table.
   Grain:  one row per frequent itemset. #}
{% macro itemsets(source, products=none) %}
    {{ return(assoc.iterative_model("itemsets", source, assoc.resolve_settings(
        kwargs, assoc.itemset_groups(kwargs.get("top_k"))
    ), products=products)) }}
{% endmacro %}


{% macro itemset_groups(top_k) %}
    {{ return(["source", "itemsets"] + (["rules"] if top_k is not none else [])) }}
{% endmacro %}
