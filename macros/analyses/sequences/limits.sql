{# Why the run must stop after these levels, or none if it may go on to a next one that has
   {candidates, lookups}. A lookup tries one candidate on one customer. They grow with the source,
   so only far more of them than lines are too many. #}
{% macro sequence_excess(run, levels, next) %}
    {% set settings, size = run.settings, levels | length %}
    {% set so_far = levels | sum(attribute="itemsets") %}
    {% set most_lookups = [20 * settings.max_candidates, 2000 * run.totals.line_count] | max %}
    {% if so_far > settings.max_itemsets %}
        {{ return(assoc.limit_advice(run, "max_itemsets", size - 1,
            "There are " ~ assoc.thousands(so_far) ~ " sequences up to size " ~ size
            ~ ", over the limit of " ~ assoc.thousands(settings.max_itemsets)
        )) }}
    {% elif next and (next.candidates > settings.max_candidates or next.lookups > most_lookups) %}
        {{ return(assoc.limit_advice(run, "max_candidates", size,
            "Size " ~ (size + 1) ~ " has " ~ assoc.thousands(next.candidates)
            ~ " candidates, too many to look for among " ~ assoc.thousands(run.customer_count)
            ~ " customers"
        )) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{# What finding one customer's ends of a sequence costs, in lookups. Storing them costs most. Under
   limits on time every occurrence is tried, and a customer has an item in run.repeats visits. #}
{% macro match_cost(run, size) %}
    {% set cost = 2 if size == run.settings.max_size else 10 %}
    {{ return(cost * run.repeats if run.is_timed else cost) }}
{% endmacro %}
