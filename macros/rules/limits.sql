{# Only an item that is a confident consequent by itself can be part of a larger one.
   Output: size, movable, itemsets.
   Grain:  one row per size of itemset and number of such items, in order of size. #}
{% macro confident_items(itemsets, settings) %}
select set_size as size, movable, count(*) as itemsets
from (
    select set_size, count(*) as movable
    from ({{ assoc.one_item_splits(itemsets, settings) }}) as splits
    group by {{ assoc.segment_of(settings, "splits") }} itemset_id, set_size
) as confident
group by set_size, movable
order by set_size
{% endmacro %}


{# Why rules cannot be compared with their more general ones, whose number doubles with each item,
   or none if they can. Rules share comparisons, and each costs far less than a rule. #}
{% macro improvement_excess(settings, sizes) %}
    {% set comparisons = [] %}
    {% for row in sizes if assoc.needs_improvement(settings) %}
        {% set widest = [row.size - 1, settings.max_antecedent_size or 50] | min %}
        {% do comparisons.append(row.itemsets * row.size * 2 ** widest) %}
        {% if comparisons | sum > 40 * settings.max_rules %}
            {{ return(
                "Comparing the rules up to size " ~ row.size ~ " with their more general ones takes"
                ~ " up to " ~ assoc.thousands(comparisons | sum) ~ " lookups; set `max_size` to "
                ~ (row.size - 1) ~ ", or raise `max_rules`."
            ) }}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}
