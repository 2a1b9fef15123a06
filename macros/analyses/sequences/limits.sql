{# Why the run must stop after these levels, or none if it may go on to a next one that has
   {candidates, lookups}. A lookup tries one candidate on one customer. They grow with the source,
   so only far more of them than lines are too many. A budget takes the place of limits that were
   not given. #}
{% macro sequence_excess(stage, levels, next) %}
    {% set settings, size = stage.settings, levels | length %}
    {% set so_far = assoc.total(levels, "itemsets") %}
    {% set most_lookups = [20 * settings.max_candidates, 2000 * stage.lines.line_count] | max %}
    {% set limits = settings.named if stage.budget else ["max_itemsets", "max_candidates"] %}
    {% if "max_itemsets" in limits and so_far > settings.max_itemsets %}
        {{ return(assoc.limit_advice(stage.min_count, "max_itemsets", size - 1,
            "There are " ~ assoc.thousands(so_far) ~ " sequences up to size " ~ size
            ~ ", over the limit of " ~ assoc.thousands(settings.max_itemsets)
        )) }}
    {% elif "max_candidates" in limits and next
        and (next.candidates > settings.max_candidates or next.lookups > most_lookups) %}
        {{ return(assoc.limit_advice(stage.min_count, "max_candidates", size,
            "Size " ~ (size + 1) ~ " has " ~ assoc.thousands(next.candidates)
            ~ " candidates, too many to look for among "
            ~ assoc.thousands(stage.visits.customer_count)
            ~ " customers"
        )) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{# What finding one customer's ends of a sequence costs, in lookups. Storing them costs most. Under
   limits on time every occurrence is tried, and a customer has an item in stage.repeats visits. #}
{% macro match_cost(stage, size) %}
    {% set cost = 1 if assoc.is_last_timed_pairs(stage, size)
        else 2 if size == stage.settings.max_size else 10 %}
    {{ return(cost * stage.repeats if stage.visits.is_timed else cost) }}
{% endmacro %}
