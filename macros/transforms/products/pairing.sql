{# Some items may not share an itemset. A search only has to keep such pairs out of its second
   level, since no larger candidate then has all its subsets. #}

{# Under `across`, one side of a rule may well have two items of one group. So their pair can be
   left out only if it is all that a rule holds. #}
{% macro pairing_of(settings) %}
    {% set has_only_pairs = settings.get("max_size") == 2 and settings.get("itemsets") == "all" %}
    {{ return(
        "within" if settings.get("within")
        else "across" if settings.get("across") and has_only_pairs
        else none
    ) }}
{% endmacro %}


{% macro bars_pairs(lines) %}
    {{ return(lines.products and (lines.products.is_mixed or lines.products.pairing)) }}
{% endmacro %}


{# Input:  a query with one_item and other_item.
   Output: its columns.
   Grain:  one row per row of it whose items may share an itemset. #}
{% macro allowed_pairs(lines, select) %}
{% set products = lines.products %}
select pairs.*
from ({{ select }}) as pairs
{% if products.pairing %}
inner join {{ products.catalog }} as one_product on one_product.item = pairs.one_item
inner join {{ products.catalog }} as other_product
    on other_product.item = pairs.other_item
    and other_product.item_group {{ "=" if products.pairing == "within" else "<>" }}
        one_product.item_group
{% endif %}
{% if products.is_mixed %}
left join {{ products.ancestors }} as upward
    on upward.item = pairs.one_item and upward.ancestor = pairs.other_item
left join {{ products.ancestors }} as downward
    on downward.item = pairs.other_item and downward.ancestor = pairs.one_item
where upward.item is null and downward.item is null
{% endif %}
{% endmacro %}
