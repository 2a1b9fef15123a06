{# Why the run must stop before a level with this many candidates, or none if it may go on. #}
{% macro level_excess(run, candidates) %}
    {% set settings, last = run.settings, run.levels[-1] %}
    {% set so_far = run.levels | sum(attribute="itemsets") %}
    {# The share of items that are frequent says nothing about pairs, so guess from size 2 on. #}
    {% set expected = candidates * last.itemsets // last.candidates if last.size > 1 else 0 %}

    {% if so_far > settings.max_itemsets %}
        {{ return(assoc.limit_message(run, "max_itemsets", last.size - 1,
            "There are " ~ assoc.thousands(so_far) ~ " itemsets up to size " ~ last.size
        )) }}
    {% elif candidates > settings.max_candidates %}
        {{ return(assoc.limit_message(run, "max_candidates", last.size,
            "Size " ~ (last.size + 1) ~ " has " ~ assoc.thousands(candidates) ~ " candidates"
        )) }}
    {% elif so_far + expected > settings.max_itemsets %}
        {{ return(assoc.limit_message(run, "max_itemsets", last.size,
            "Size " ~ (last.size + 1) ~ " has " ~ assoc.thousands(candidates)
            ~ " candidates, which would bring the itemsets to about "
            ~ assoc.thousands(so_far + expected)
        )) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{% macro limit_message(run, limit, fitting_size, finding) %}
    {{ return(
        finding ~ ", over the limit of " ~ assoc.thousands(run.settings[limit]) ~ "; "
        ~ ("set `max_size` to " ~ fitting_size ~ ", " if fitting_size else "")
        ~ "raise `min_count` above " ~ assoc.thousands(run.min_count)
        ~ ", or raise `" ~ limit ~ "`."
    ) }}
{% endmacro %}
