{# Why the run must stop before a level with this many candidates, or none if it may go on. #}
{% macro level_excess(stage, candidates) %}
    {% set settings, last = stage.settings, stage.levels[-1] %}
    {% set so_far = assoc.total(stage.levels, "itemsets") %}
    {% set finding = "Size " ~ (last.size + 1) ~ " has " ~ assoc.thousands(candidates)
        ~ " candidates" %}
    {# The share of items that are frequent says nothing about pairs, so guess from size 2 on. #}
    {% set expected = candidates * last.itemsets // last.candidates
        if last.size > 1 and not stage.budget else 0 %}
    {# A budget bounds the work, so then only a limit that the user has set applies. #}
    {% set limits_candidates = not stage.budget or "max_candidates" in settings.named %}
    {# Pairs in baskets grow with the table. Only huge baskets make them far outgrow its lines. #}
    {% set pairs = (stage.pair_count or 0) if candidates and last.size == 1 else 0 %}

    {% if so_far > settings.max_itemsets %}
        {{ return(assoc.limit_message(stage, "max_itemsets", stage.levels[:-1],
            "There are " ~ assoc.thousands(so_far) ~ " itemsets up to size " ~ last.size
        )) }}
    {% elif limits_candidates and candidates > settings.max_candidates %}
        {{ return(assoc.limit_message(stage, "max_candidates", stage.levels, finding)) }}
    {% elif so_far + expected > settings.max_itemsets %}
        {{ return(assoc.limit_message(stage, "max_itemsets", stage.levels,
            finding ~ ", which would bring the itemsets to about "
            ~ assoc.thousands(so_far + expected)
        )) }}
    {% elif pairs > [settings.max_candidates, 2000 * stage.lines.line_count] | max %}
        {{ return(assoc.limit_message(stage, "max_candidates", stage.levels,
            "Baskets with thousands of items hold " ~ assoc.thousands(pairs) ~ " pairs to count"
        )) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{# The max_size that the message suggests is sure to fit the limits, and so are its rules. #}
{% macro limit_message(stage, limit, fitting_levels, finding) %}
    {% set rule_settings = dict(assoc.resolve_settings({}, ["rules"]), **stage.settings) %}
    {% set size = assoc.rule_bound(rule_settings, fitting_levels).fitting_size %}
    {{ return(assoc.limit_advice(stage.min_count, limit, size if fitting_levels else none,
        finding ~ ", over the limit of " ~ assoc.thousands(stage.settings[limit])
    )) }}
{% endmacro %}


{% macro limit_advice(min_count, limit, fitting_size, finding) %}
    {{ return(
        finding ~ "; " ~ ("set `max_size` to " ~ fitting_size ~ ", " if fitting_size else "")
        ~ "raise `min_count` above " ~ assoc.thousands(min_count)
        ~ ", or raise `" ~ limit ~ "`."
    ) }}
{% endmacro %}
