{# The ladder of supports: a list of {min_support, min_count, frequent_items, frequent_pairs}. #}

{# Input: rows of (basket_count, itemsets) for single items. Rungs that add nothing are left out. #}
{% macro support_ladder(baskets, item_counts) %}
    {% set ladder = [] %}
    {% for support in (
        0.9, 0.7, 0.5, 0.3, 0.2, 0.1, 0.05, 0.02, 0.01, 0.005, 0.002, 0.001, 0.0005, 0.0002, 0.0001
    ) %}
        {% set count = assoc.min_count({"min_support": support}, baskets, none) %}
        {% set items = assoc.reaching(item_counts, count) %}
        {% if (not ladder and loop.last)
            or (items and (not ladder or (count >= 2 and count < ladder[-1].min_count))) %}
            {% do ladder.append({
                "min_support": support, "min_count": count,
                "frequent_items": items, "frequent_pairs": none,
            }) %}
        {% endif %}
    {% endfor %}
    {{ return(ladder) }}
{% endmacro %}


{# How many itemsets reach a count. Input: rows of (basket_count, itemsets). #}
{% macro reaching(rows, count) %}
    {{ return(assoc.total(rows | selectattr("basket_count", "ge", count), "itemsets")) }}
{% endmacro %}


{# The highest support with a few hundred pairs, which give enough rules to read and run quickly.
   Failing that, the highest with as many pairs as there are. #}
{% macro suggested_rung(rungs) %}
    {% set enough = [250, rungs[-1].frequent_pairs] | min %}
    {{ return(rungs | selectattr("frequent_pairs", "ge", enough) | first) }}
{% endmacro %}


{# Output: min_support, min_count, frequent_items, frequent_pairs, is_suggested.
   Grain:  one row per rung. #}
{% macro ladder_table(ladder, suggested) %}
{% for rung in ladder %}
{{ "union all" if not loop.first }}
select
    {{ assoc.double_literal(rung.min_support) }} as min_support,
    {% for name in ("min_count", "frequent_items", "frequent_pairs") %}
    {{ assoc.count_literal(rung[name]) }} as {{ name }},
    {% endfor %}
    {{ (rung == suggested) | lower }} as is_suggested
{% endfor %}
{% endmacro %}
