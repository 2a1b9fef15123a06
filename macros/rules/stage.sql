{# Check what splitting the itemsets table that run.itemsets names would cost.
   Result: the query for the rules table. #}
{% macro start_rules(run, answers) %}
    {{ return(assoc.continue_with(assoc.plan_rules, [assoc.read_step("sizes",
        "select set_size as size, count(*) as itemsets from " ~ run.itemsets
        ~ " group by set_size order by set_size"
    )])) }}
{% endmacro %}


{# Sizes alone bound the rules. Only if that bound is too high is a closer one worth a query. #}
{% macro plan_rules(run, answers) %}
    {% if "sizes" in answers %}
        {% do run.update({"largest_size": answers.sizes[-1].size if answers.sizes else 1}) %}
        {% set excess = assoc.improvement_excess(run.settings, answers.sizes) %}
        {% if excess %}
            {{ return(assoc.refuse(excess)) }}
        {% endif %}
    {% endif %}
    {% set rows = answers.sizes if "sizes" in answers else answers.closer %}
    {% set bound = assoc.rule_bound(run.settings, rows) %}
    {% if bound.rules <= run.settings.max_rules %}
        {{ return(assoc.continue_with(assoc.finish_rules, assoc.top_k_check_steps(run))) }}
    {% elif "sizes" in answers %}
        {{ return(assoc.continue_with(assoc.plan_rules, [
            assoc.read_step("closer", assoc.confident_items(run.itemsets, run.settings))
        ])) }}
    {% endif %}
    {{ return(assoc.refuse(
        "The itemsets split into as many as " ~ assoc.thousands(bound.rules) ~ " rules, over the"
        ~ " limit of " ~ assoc.thousands(run.settings.max_rules) ~ "; set `max_size` to "
        ~ bound.fitting_size ~ ", lower `max_consequent_size`, or raise `max_rules`."
    )) }}
{% endmacro %}


{# Itemsets that were mined for the top rules may be too few for other settings. #}
{% macro top_k_check_steps(run) %}
    {% set settings, mined = run.settings, run.settings.get("mined", {}) %}
    {% for name in assoc.recorded_settings(["rules"]) if settings.top_k and mined.get("top_k")
        and name not in ("measures", "notes") and settings[name] != mined.get(name) %}
        {{ return([assoc.read_step("top", "select count(*) as rule_count from ("
            ~ assoc.rules_of(run, settings, run.largest_size) ~ ") as top_rules"
        )]) }}
    {% endfor %}
    {{ return([]) }}
{% endmacro %}


{% macro finish_rules(run, answers) %}
    {% for top in answers.get("top", []) if top.rule_count < run.settings.top_k %}
        {{ return(assoc.refuse(
            "The itemsets were mined for the top rules under other settings, and give only "
            ~ top.rule_count ~ " under these; mine them with the same `top_k` and thresholds."
        )) }}
    {% endfor %}
    {{ return(assoc.finish_with(run, assoc.rules_of(run, run.settings, run.largest_size))) }}
{% endmacro %}
