{# Why the run must stop before a level with this many candidates, or none if it may go on. #}
{% macro level_excess(run, candidates) %}
    {% set settings, last = run.settings, run.levels[-1] %}
    {% set so_far = run.levels | sum(attribute="itemsets") %}
    {% set finding = "Size " ~ (last.size + 1) ~ " has " ~ assoc.thousands(candidates)
        ~ " candidates" %}
    {# The share of items that are frequent says nothing about pairs, so guess from size 2 on. #}
    {% set expected = candidates * last.itemsets // last.candidates if last.size > 1 else 0 %}
    {# Pairs in baskets grow with the table. Only huge baskets make them far outgrow its lines. #}
    {% set pairs = run.get("pair_count", 0) if candidates and last.size == 1 else 0 %}

    {% if so_far > settings.max_itemsets %}
        {{ return(assoc.limit_message(run, "max_itemsets", run.levels[:-1],
            "There are " ~ assoc.thousands(so_far) ~ " itemsets up to size " ~ last.size
        )) }}
    {% elif candidates > settings.max_candidates %}
        {{ return(assoc.limit_message(run, "max_candidates", run.levels, finding)) }}
    {% elif so_far + expected > settings.max_itemsets %}
        {{ return(assoc.limit_message(run, "max_itemsets", run.levels,
            finding ~ ", which would bring the itemsets to about "
            ~ assoc.thousands(so_far + expected)
        )) }}
    {% elif pairs > [settings.max_candidates, 2000 * run.totals.line_count] | max %}
        {{ return(assoc.limit_message(run, "max_candidates", run.levels,
            "Baskets with thousands of items hold " ~ assoc.thousands(pairs) ~ " pairs to count"
        )) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{# The size that it names is sure to fit, with its rules. #}
{% macro limit_message(run, limit, fitting_levels, finding) %}
    {% set rule_settings = dict(assoc.resolve_settings({}, ["rules"]), **run.settings) %}
    {% set size = assoc.rule_bound(rule_settings, fitting_levels).fitting_size %}
    {{ return(assoc.limit_advice(run, limit, size if fitting_levels else none,
        finding ~ ", over the limit of " ~ assoc.thousands(run.settings[limit])
    )) }}
{% endmacro %}


{% macro limit_advice(run, limit, fitting_size, finding) %}
    {{ return(
        finding ~ "; " ~ ("set `max_size` to " ~ fitting_size ~ ", " if fitting_size else "")
        ~ "raise `min_count` above " ~ assoc.thousands(run.min_count)
        ~ ", or raise `" ~ limit ~ "`."
    ) }}
{% endmacro %}
