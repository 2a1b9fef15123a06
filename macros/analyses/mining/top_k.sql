{# Find the support at which there are just top_k rules. Each round is an ordinary search at a
   lower count, until one yields enough. A last round then runs at the count of the k-th rule.
   Result: the search of that round. #}
{% macro top_k_stage() %}
    {{ return({
        "start": assoc.read_commonest_counts,
        "arguments": {"opened": "The result of prepared_stage."},
        "state": {
            "lines": "Its lines, with their basket_count.",
            "floor": "The lowest count that a round may have.",
            "ceiling": "A count that no itemset exceeds.",
            "search": "The search of the latest round.",
        },
    }) }}
{% endmacro %}


{% macro read_commonest_counts(stage) %}
    {{ return(assoc.continue_with(assoc.first_top_k_round,
        assoc.basket_count_steps(stage.opened.lines) + [assoc.read_step("commonest",
            "select line_count from " ~ stage.opened.lines.item_counts
            ~ " as all_items order by line_count desc limit 16"
        )]
    )) }}
{% endmacro %}


{# A round with so few items is cheap, however strongly they go together. #}
{% macro first_top_k_round(stage, answers) %}
    {% if stage.opened.lines.is_dry_run %}
        {{ return(assoc.call_search(
            stage.opened.lines, {"min_count": 1}, stage.opened.settings, assoc.pass_on
        )) }}
    {% elif not answers.commonest %}
        {{ return(assoc.refuse("No item is left to mine; check `exclude_item`.")) }}
    {% endif %}
    {% set lines, settings = assoc.counted(stage.opened.lines, answers), stage.opened.settings %}
    {% set has_floor = settings.min_count or settings.min_support %}
    {% do stage.update({
        "lines": lines,
        "floor": assoc.min_count(settings, lines.basket_count, none) if has_floor else 1,
        "ceiling": [answers.commonest[0].line_count, lines.basket_count] | min,
    }) %}
    {% set count = [answers.commonest[-1].line_count, lines.basket_count] | min %}
    {{ return(assoc.top_k_round(stage, [count, stage.floor] | max, assoc.complete_top_k_round)) }}
{% endmacro %}


{% macro top_k_round(stage, count, then) %}
    {{ return(assoc.call_search(
        stage.lines, {"min_count": count}, stage.opened.settings, then,
        assoc.release_steps(stage, none)
    )) }}
{% endmacro %}


{# Only two thresholds depend on more than the itemsets' own counts. #}
{% macro complete_top_k_round(stage, search) %}
    {% do stage.update({"search": search}) %}
    {% set settings = stage.opened.settings %}
    {% if settings.alpha or settings.customer %}
        {{ return(assoc.call_itemset_tables(
            dict(stage.lines, money=none), search, settings, assoc.split_top_k_round
        )) }}
    {% endif %}
    {{ return(assoc.split_top_k_round(
        stage, {"itemsets": assoc.all_itemsets(search, settings), "size_classes": none}
    )) }}
{% endmacro %}


{% macro split_top_k_round(stage, tables) %}
    {% set record = "(" ~ assoc.run_record(stage.opened, stage.search, none) ~ ")" %}
    {% set settings = dict(stage.opened.settings, value=none) %}
    {{ return(assoc.call_rules_of(stage, tables, record, settings, assoc.count_top_k_round)) }}
{% endmacro %}


{% macro count_top_k_round(stage, rules) %}
    {{ return(assoc.continue_with(assoc.judge_top_k_round, [assoc.read_step("found",
        "select count(*) as rule_count, min(basket_count) as least_count from (" ~ rules
        ~ ") as top_rules"
    )])) }}
{% endmacro %}


{% macro judge_top_k_round(stage, answers) %}
    {% set found, count = assoc.counts_of(answers.found[0]), stage.search.min_count %}
    {% if found.rule_count < stage.opened.settings.top_k and count > stage.floor %}
        {# Dense data explodes if the count is halved, so at most double the gap to the top. #}
        {% set lower = [count // 2, 2 * count - stage.ceiling - 1, stage.floor] | max %}
        {{ return(assoc.top_k_round(stage, lower, assoc.complete_top_k_round)) }}
    {% elif found.least_count > count %}
        {{ return(assoc.top_k_round(stage, found.least_count, assoc.pass_on)) }}
    {% endif %}
    {{ return(assoc.finish_with(stage.search)) }}
{% endmacro %}
