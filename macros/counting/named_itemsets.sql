{# Add to some itemsets what their rules need to know of the products.
   Input:  a query for an itemsets table, and the search behind it.
   Output: its columns; if items have names, item_names (in the order of `items`) and, for a single
           item, item_label; with `across`, across_count.
   Grain:  the same. #}
{% macro with_product_columns(itemsets, search, settings) %}
{% set largest = search.levels[:settings.max_size] | length %}
{% if not (assoc.has_names(settings) or settings.get("across")) %}
    {{ return(itemsets) }}
{% endif %}
select
    itemsets.*
    {% if assoc.has_names(settings) %},
    case set_size
        {% for size in range(1, largest + 1) %}
        when {{ size }} then {{ assoc.array_of(assoc.numbered("product_#.item_name", size)) }}
        {% endfor %}
    end as item_names,
    case when set_size = 1 then product_1.item_label end as item_label
    {% endif %}
    {% if settings.get("across") %},
    {{ assoc.distinct_group_count(largest) }} as across_count
    {% endif %}
from ({{ itemsets }}) as itemsets
{% for place in range(1, largest + 1) %}
left join {{ search.lines.products.catalog }} as product_{{ place }}
    on product_{{ place }}.item = case
        when set_size >= {{ place }} then {{ assoc.element_at("itemsets.items", place) }}
    end
{% endfor %}
{% endmacro %}


{# The number of groups among an itemset's items, or null if an item has none. The sides of a rule
   share no group just if their numbers add up to that of the whole. #}
{% macro distinct_group_count(largest) -%}
    {% for place in range(1, largest + 1) %}
    {% set group = "product_" ~ place ~ ".item_group" %}
    {{ "+" if not loop.first }} case
        when set_size < {{ place }} then 0
        {% if not loop.first %}
        when {{ group }} in ({{ assoc.numbered("product_#.item_group", place - 1) }}) then 0
        {% endif %}
        when {{ group }} is not null then 1
    end
    {% endfor %}
{%- endmacro %}


{# The column that has some items as people should read them: `column`, or else their names. #}
{% macro shown_items(settings, column) %}
    {% set names = "item_names" if column == "items" else column ~ "_names" %}
    {{ return(names if assoc.has_names(settings) else column) }}
{% endmacro %}


{# Input:  an itemsets table whose items have names.
   Output: item, item_label.
   Grain:  one row per item that is frequent anywhere. #}
{% macro item_labels(itemsets) -%}
    (
        select distinct {{ assoc.element_at("items", 1) }} as item, item_label
        from {{ itemsets }} as singles
        where {{ assoc.rare_condition("set_size = 1") }}
    )
{%- endmacro %}
