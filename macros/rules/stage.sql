{# Check what splitting some itemsets into rules would cost.
   Result: the query for the rules table. #}
{% macro rules_stage() %}
    {{ return({
        "start": assoc.count_sizes,
        "arguments": {
            "itemsets": "An itemsets table.",
            "record": "Its run record.",
            "settings": "The settings of the rules, with those that with_mined_settings adds.",
            "sizes": "The number of itemsets of each size (see with_itemset_sizes), if known.",
        },
        "state": {"rules": "The query for the rules table."},
    }) }}
{% endmacro %}


{% macro count_sizes(stage) %}
    {{ return(assoc.with_itemset_sizes(stage, stage.itemsets, stage.sizes, assoc.bound_by_sizes)) }}
{% endmacro %}


{# Go on to then(stage, answers), where answers.sizes has a row of (size, itemsets) per size, in
   order. They are read with the other steps, unless they are `known`. #}
{% macro with_itemset_sizes(stage, itemsets, known, then, steps=[]) %}
    {% if known is not none and not steps %}
        {{ return(then(stage, {"sizes": known})) }}
    {% endif %}
    {{ return(assoc.continue_with(then, steps + [assoc.read_step("sizes",
        "select set_size as size, count(*) as itemsets from " ~ itemsets
        ~ " as itemsets group by set_size order by set_size"
    )])) }}
{% endmacro %}


{# Sizes alone bound the rules. Only if that bound is too high is a closer one worth a query. #}
{% macro bound_by_sizes(stage, answers) %}
    {% set settings, largest = stage.settings, answers.sizes[-1].size if answers.sizes else 1 %}
    {% set excess = assoc.improvement_excess(settings, answers.sizes)
        or assoc.expectation_problem(settings, largest) %}
    {% if excess %}
        {{ return(assoc.refuse(excess)) }}
    {% endif %}
    {% do stage.update(
        {"rules": assoc.rules_of(stage.itemsets, stage.record, settings, largest)}
    ) %}
    {% if assoc.rule_bound(settings, answers.sizes).rules
        <= assoc.late_limit(settings, "max_rules") %}
        {{ return(assoc.count_top_rules(stage)) }}
    {% endif %}
    {{ return(assoc.continue_with(assoc.bound_by_confidence, [
        assoc.read_step("closer", assoc.confident_items(stage.itemsets, settings))
    ])) }}
{% endmacro %}


{% macro bound_by_confidence(stage, answers) %}
    {% set bound = assoc.rule_bound(stage.settings, answers.closer) %}
    {% set limit = stage.settings.max_rules %}
    {% set fits = bound.rules <= assoc.late_limit(stage.settings, "max_rules") %}
    {{ return(assoc.count_top_rules(stage) if fits else assoc.refuse(
        "The itemsets split into as many as " ~ assoc.thousands(bound.rules) ~ " rules, over the"
        ~ " limit of " ~ assoc.thousands(limit) ~ "; set `max_size` to " ~ bound.fitting_size
        ~ ", lower `max_consequent_size`, or raise `max_rules`."
    )) }}
{% endmacro %}


{# Itemsets that were mined for the top rules may be too few for other settings. #}
{% macro count_top_rules(stage) %}
    {% set settings, mined = stage.settings, stage.settings.get("mined", {}) %}
    {% for name in assoc.recorded_settings(["rules"]) if settings.top_k and mined.get("top_k")
        and name not in ("measures", "notes") and settings[name] != mined.get(name) %}
        {{ return(assoc.continue_with(assoc.check_top_rules, [assoc.read_step(
            "top", "select count(*) as rule_count from (" ~ stage.rules ~ ") as top_rules"
        )])) }}
    {% endfor %}
    {{ return(assoc.finish_with(stage.rules)) }}
{% endmacro %}


{% macro check_top_rules(stage, answers) %}
    {% set count = answers.top[0].rule_count %}
    {{ return(assoc.finish_with(stage.rules) if count == stage.settings.top_k else assoc.refuse(
        "The itemsets were mined for the top rules under other settings, and give only " ~ count
        ~ " under these; mine them with the same `top_k` and thresholds."
    )) }}
{% endmacro %}
