{# Why the run must stop before a level with this many candidates, or none if it may go on.
   Output: a problem, as refuse_over_limit takes it. #}
{% macro level_excess(stage, candidates) %}
    {% set settings, last = stage.settings, stage.levels[-1] %}
    {% set so_far = assoc.total(stage.levels, "itemsets") %}
    {% set most_itemsets = assoc.current_limit(stage, "max_itemsets") %}
    {% set finding = "Size " ~ (last.size + 1) ~ " has " ~ assoc.thousands(candidates)
        ~ " candidates" %}
    {# The share of items that are frequent says nothing about pairs, so guess from size 2 on. A
       count to advise must pass this check whatever the guess will be. #}
    {% set expected = 0 if last.size == 1 else candidates if stage.seeks_count
        else 0 if stage.budget else candidates * last.itemsets // last.candidates %}
    {# A budget bounds the work, so then only a limit that the user has set applies. #}
    {% set limits_candidates =
        stage.seeks_count or not stage.budget or "max_candidates" in settings.named %}
    {# Pairs in baskets grow with the table. Only huge baskets make them far outgrow its lines. #}
    {% set pairs = (stage.pair_count or 0) if candidates and last.size == 1 else 0 %}

    {% if so_far > most_itemsets %}
        {{ return(assoc.level_problem(stage, "max_itemsets", stage.levels[:-1],
            "There are " ~ assoc.thousands(so_far) ~ " itemsets up to size " ~ last.size
        )) }}
    {% elif limits_candidates and candidates > settings.max_candidates %}
        {{ return(assoc.level_problem(stage, "max_candidates", stage.levels, finding)) }}
    {% elif so_far + expected > most_itemsets %}
        {{ return(assoc.level_problem(stage, "max_itemsets", stage.levels,
            finding ~ ", which would bring the itemsets to about "
            ~ assoc.thousands(so_far + expected)
        )) }}
    {% elif pairs > [settings.max_candidates, 2000 * stage.lines.line_count] | max %}
        {{ return(assoc.level_problem(stage, "max_candidates", stage.levels,
            "Baskets with thousands of items hold " ~ assoc.thousands(pairs) ~ " pairs to count"
        )) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{% macro current_limit(stage, name) %}
    {{ return(
        assoc.late_limit(stage.settings, name) if stage.has_foreseen else stage.settings[name]
    ) }}
{% endmacro %}


{# The max_size that the message suggests is sure to fit the limits, and so are its rules. #}
{% macro level_problem(stage, limit, fitting_levels, finding) %}
    {{ return({
        "finding": finding ~ ", over the limit of " ~ assoc.thousands(stage.settings[limit]),
        "limit": limit,
        "size": assoc.fitting_size(stage.settings, fitting_levels) if fitting_levels else none,
    }) }}
{% endmacro %}


{% macro fitting_size(settings, levels) %}
    {% set rule_settings = dict(assoc.resolve_settings({}, ["rules"]), **settings) %}
    {{ return(assoc.rule_bound(rule_settings, levels).fitting_size) }}
{% endmacro %}


{% macro refuse_itemsets(stage, problem) %}
    {{ return(assoc.refuse_over_limit(
        stage, problem, stage.levels[-1], "basket_count", assoc.seek_itemset_count
    )) }}
{% endmacro %}


{% macro seek_itemset_count(stage, answers) %}
    {{ return(assoc.call_stage(assoc.apriori_stage, {
        "lines": stage.lines,
        "support": {"min_count": assoc.count_to_try(stage, answers)},
        "budget": assoc.advice_budget(stage.settings),
        "depth": stage.depth,
        "settings": stage.settings,
        "seeks_count": true,
    }, assoc.refuse_with_count)) }}
{% endmacro %}
