{# Itemsets as rows, to join rules to a product table.
   Input:  an itemsets table, and the names of its segment columns.
   Output: those, segment_id if there are any, itemset_id, item.
   Grain:  one row per itemset and item. #}
{% macro members_of(itemsets, by) %}
{{ assoc.exploded(itemsets, assoc.segment_names(by) + ["itemset_id"], "items", "item") }}
{% endmacro %}


{# The segment columns of a result table, as SQL. #}
{% macro segment_names(by) %}
    {% set names = [] %}
    {% for name in by or [] %}
        {% do names.append(assoc.quote_name(name)) %}
    {% endfor %}
    {{ return(names + ["segment_id"] if names else []) }}
{% endmacro %}


{# What later stages must know of an itemsets table, and can tell from its columns' names. #}
{% macro settings_in_columns(names) %}
    {% set lower = names | map("lower") | list %}
    {{ return({
        "by": names[:lower.index("segment_id")] if "segment_id" in lower else none,
        "holdout": "holdout_basket_count" in lower,
    }) }}
{% endmacro %}
