{# Counts of baskets and items. Input: the work table basket_items, a row per basket and item. #}

{# Output: basket_size, baskets.
   Grain:  one row per size, in order. #}
{% macro basket_sizes(stage) %}
select basket_size, count(*) as baskets
from (
    select count(*) as basket_size
    from {{ assoc.work_table(stage, "basket_items") }}
    group by {{ assoc.basket_key(stage.opened.lines) }}
) as sizes
group by basket_size
order by basket_size
{% endmacro %}


{% macro item_basket_counts(stage) -%}
    (
        select item, count(*) as basket_count
        from {{ assoc.work_table(stage, "basket_items") }}
        group by item
    )
{%- endmacro %}


{# Output: basket_count, itemsets (the number of items with that count).
   Grain:  one row per count. #}
{% macro item_count_frequencies(stage) %}
select basket_count, count(*) as itemsets
from {{ assoc.item_basket_counts(stage) }} as item_counts
group by basket_count
{% endmacro %}


{% macro commonest_items(stage) %}
select {{ assoc.as_text("item") }} as item_text, basket_count
from {{ assoc.item_basket_counts(stage) }} as item_counts
order by basket_count desc, item
limit 10
{% endmacro %}


{# The smallest size that at least this share of the baskets do not exceed. #}
{% macro size_quantile(profile, share) %}
    {% set seen = namespace(baskets=0) %}
    {% for row in profile.sizes %}
        {% set seen.baskets = seen.baskets + row.baskets %}
        {% if seen.baskets / profile.baskets >= share %}
            {{ return(row.basket_size | int) }}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# Output: the profile's overview.
   Grain:  one row. #}
{% macro profile_overview(stage, suggested) %}
{% set profile, names, line_counts = stage.profile, [], [] %}
{% for row in profile.commonest %}
    {% do names.append(assoc.text_literal(row.item_text)) %}
{% endfor %}
{% for row in profile.sizes %}
    {% do line_counts.append(row.basket_size * row.baskets) %}
{% endfor %}
select
    {{ assoc.source_record(dict(stage.opened, lines=stage.search.lines)) }},
    {% for name, share in {"min": 0, "median": 0.5, "p99": 0.99, "max": 1}.items() %}
    {{ assoc.count_literal(assoc.size_quantile(profile, share)) }} as {{ name }}_basket_size,
    {% endfor %}
    {{ assoc.double_literal(line_counts | sum / profile.baskets) }} as mean_basket_size,
    {{ assoc.array_of(names | join(", ") or assoc.text_literal(none)) }} as commonest_items,
    {{ assoc.count_array(profile.commonest | map(attribute="basket_count") | list or [none]) }}
        as commonest_basket_counts,
    {{ assoc.double_literal(suggested.min_support) }} as suggested_min_support
{% endmacro %}
