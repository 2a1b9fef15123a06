{# The standard tables as SAS PROC ASSOC and RULEGEN lay them out. `max_size` is that of the run,
   and sets the number of ITEM columns. #}

{# Input:  an itemsets table. A run with no itemsets needs `total`, its number of baskets, as SQL.
   Output: SET_SIZE, COUNT, ITEM1 ... ITEMn.
   Grain:  one row per itemset, after one of size 0 that counts the baskets. #}
{% macro sas_itemsets(itemsets, max_size, total="max(total_basket_count)") %}
{% set name = assoc.quote_name %}
select
    set_size as {{ name("SET_SIZE") }},
    basket_count as {{ name("COUNT") }}
    {% for place in range(1, max_size + 1) %},
    item_{{ place }} as {{ name("ITEM" ~ place) }}
    {% endfor %}
from (
    select
        set_size,
        basket_count
        {% for place in range(1, max_size + 1) %},
        case when set_size >= {{ place }}
            then {{ assoc.as_text(assoc.element_at("items", place)) }}
        end as item_{{ place }}
        {% endfor %}
    from {{ assoc.table_name(itemsets) }} as itemsets
    union all
    select 0, coalesce(max(total_basket_count), {{ total }}),
        {{ ([assoc.text_literal(none)] * max_size) | join(", ") }}
    from {{ assoc.table_name(itemsets) }} as itemsets
) as with_total
order by 1, 2 desc, {{ assoc.numbered("#", max_size + 2, first=3) }}
{% endmacro %}


{# Input:  a rules table.
   Output: SET_SIZE, RULE, COUNT, CONF, EXP_CONF, LIFT, SUPPORT, _LHAND, _RHAND, ITEM1 ... ITEMn+1.
           Shares are percentages, and the arrow takes one of the ITEM columns.
   Grain:  one row per rule. #}
{% macro sas_rules(rules, max_size) %}
{% set name = assoc.quote_name %}
{% set left = assoc.joined_text("antecedent", "' & '") %}
{% set right = assoc.joined_text("consequent", "' & '") %}
select
    antecedent_size + consequent_size as {{ name("SET_SIZE") }},
    {{ left }} || ' ==> ' || {{ right }} as {{ name("RULE") }},
    basket_count as {{ name("COUNT") }},
    {{ assoc.ratio("100 * basket_count", "antecedent_basket_count") }} as {{ name("CONF") }},
    {{ assoc.ratio("100 * consequent_basket_count", "total_basket_count") }}
        as {{ name("EXP_CONF") }},
    lift as {{ name("LIFT") }},
    {{ assoc.ratio("100 * basket_count", "total_basket_count") }} as {{ name("SUPPORT") }},
    {{ left }} as {{ name("_LHAND") }},
    {{ right }} as {{ name("_RHAND") }}
    {% for place in range(1, max_size + 2) %},
    case
        when {{ place }} <= antecedent_size
            then {{ assoc.as_text(assoc.element_at("antecedent", place)) }}
        when {{ place }} = antecedent_size + 1 then '==>'
        when {{ place }} <= antecedent_size + consequent_size + 1
            then {{ assoc.as_text(
                assoc.element_at("consequent", place ~ " - 1 - antecedent_size")
            ) }}
    end as {{ name("ITEM" ~ place) }}
    {% endfor %}
from {{ assoc.table_name(rules) }} as rules
order by 1, 3 desc, 2
{% endmacro %}


{# As PROC SEQUENCE lays its chains out.
   Input:  a sequences table, and its sequence_rules table.
   Output: NITEMS (elements), COUNT, SUPPORT, CONF, RULE, ITEM1 ... ITEMn (an element each).
   Grain:  one row per rule. #}
{% macro sas_sequence_rules(sequences, rules, max_size) %}
{% set name = assoc.quote_name %}
select
    element_count as {{ name("NITEMS") }},
    customer_count as {{ name("COUNT") }},
    {{ assoc.ratio("100 * customer_count", "total_customer_count") }} as {{ name("SUPPORT") }},
    {{ assoc.ratio("100 * customer_count", "antecedent_customer_count") }} as {{ name("CONF") }},
    {{ assoc.joined_present(assoc.numbered("element_#", max_size).split(", "), " ==> ") }}
        as {{ name("RULE") }}
    {% for number in range(1, max_size + 1) %},
    element_{{ number }} as {{ name("ITEM" ~ number) }}
    {% endfor %}
from (
    select
        chains.*,
        rules.antecedent_customer_count
        {% for number in range(1, max_size + 1) %},
        {{ assoc.sas_element(number, max_size) }} as element_{{ number }}
        {% endfor %}
    from {{ assoc.table_name(rules) }} as rules
    inner join {{ assoc.table_name(sequences) }} as chains on chains.sequence_id = rules.rule_id
) as elements
order by 1, 2 desc, 5
{% endmacro %}


{% macro sas_element(number, max_size) %}
    {% set members = [] %}
    {% for place in range(number, max_size + 1) %}
        {% do members.append(assoc.sas_member(number, place)) %}
    {% endfor %}
    {{ return(assoc.joined_present(members, " & ")) }}
{% endmacro %}


{# The item at a place of a sequence, if it belongs to the element with this number. #}
{% macro sas_member(number, place) -%}
    case when set_size >= {{ place }} then
        case when {{ assoc.element_at("element_numbers", place) }} = {{ number }}
            then {{ assoc.as_text(assoc.element_at("items", place)) }}
        end
    end
{%- endmacro %}
