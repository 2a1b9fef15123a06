{# Itemsets as rows, to join rules to a product table.
   Input:  an itemsets table, and the names of its segment columns.
   Output: those, segment_id if there are any, itemset_id, item.
   Grain:  one row per itemset and item. #}
{% macro members_of(itemsets, by) %}
{{ assoc.exploded(itemsets, assoc.segment_names(by) + ["itemset_id"], "items", "item") }}
{% endmacro %}


{# Output: segment_id if any, item, basket_count.
   Grain:  one row per frequent item, and segment. #}
{% macro frequent_singles(itemsets, settings) %}
select
    {{ assoc.segment_of(settings, "singles") }}
    {{ assoc.element_at("items", 1) }} as item,
    basket_count
from {{ itemsets }} as singles
where {{ assoc.rare_condition("set_size = 1") }}
{% endmacro %}


{# Input:  an itemsets table, and the settings that it was mined with.
   Output: the items table.
   Grain:  one row per frequent item, and segment. #}
{% macro items_of(itemsets, settings) %}
select
    {% for name in assoc.segment_names(settings.get("by")) %}{{ name }},{% endfor %}
    {{ assoc.element_at("items", 1) }} as item,
    {{ "item_label," if assoc.has_names(settings) }}
    basket_count,
    support
    {{ ", customer_count" if settings.get("customer") }}
    {% if settings.get("value") %},
    itemset_value as item_value,
    mean_basket_value - itemset_value / basket_count as mean_rest_value
    {% endif %}
from {{ itemsets }} as singles
where set_size = 1
{% endmacro %}


{# The tables that are views of an itemsets table, as relations by name. #}
{% macro item_tables(itemsets, settings) %}
    {{ return({
        "itemset_items": "(" ~ assoc.members_of(itemsets, settings.by) ~ ")",
        "items": "(" ~ assoc.items_of(itemsets, settings) ~ ")",
    }) }}
{% endmacro %}
