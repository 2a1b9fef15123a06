{# The order in which rows are shown and written, as `order by` lists. #}

{# Lift is scaled down by three times its relative sampling error, 1 / sqrt(basket_count), so that
   a huge lift on three baskets does not come first. #}
{% macro rule_order(count="basket_count") %}
    {{ return(
        "lift * exp(-3 / sqrt(" ~ count ~ ")) desc, confidence desc, antecedent_size, rule_id"
    ) }}
{% endmacro %}


{# The order in which people read a table with these columns, or none. #}
{% macro row_order(names) %}
    {% set by_key = assoc.numbered("#, ", names.index("item") if "item" in names else 0, "") %}
    {% for columns, order in [
        (["rank", "finding_text"], "rank"),
        (["rank", "comparison_text"], "rank"),
        (["rank", "substitute"], "item, rank"),
        (["item", "support"], "basket_count desc, item"),
        (["rule_text", "antecedent_basket_count"], assoc.rule_order()),
        (["rule_text", "antecedent_customer_count"], assoc.rule_order("customer_count")),
        (["itemset_id", "items"], "set_size, basket_count desc, itemset_id"),
        (["sequence_id", "items"], "set_size, customer_count desc, sequence_id"),
        (["rank", "fpof"], "rank"),
        (["rank", "explanation"], "rank, confidence desc, rule_id"),
        (["rank", "also_bought"], by_key ~ "item, rank"),
        (["rank", "item"], by_key ~ "rank"),
    ] if columns[0] in names and columns[1] in names %}
        {{ return(order) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}
