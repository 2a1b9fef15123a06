{# Find the support at which there are just top_k rules. Each round is an ordinary search at a
   lower count, until one yields enough. A last round then runs at the count of the k-th rule.
   Result: none. It leaves the levels of that round. #}

{% macro start_top_k(run, answers) %}
    {{ return(assoc.continue_with(assoc.first_top_k_round, [
        assoc.read_step("baskets", assoc.count_baskets(run)),
        assoc.read_step("commonest",
            "select line_count from " ~ run.item_lines
            ~ " as all_items order by line_count desc limit 16"
        ),
    ])) }}
{% endmacro %}


{# So few items make a cheap round, however strongly they go together. #}
{% macro first_top_k_round(run, answers) %}
    {% if not answers.commonest %}
        {{ return(assoc.refuse("No item is left to mine; check `exclude_item`.")) }}
    {% endif %}
    {% set baskets = run.basket_count or answers.baskets[0].basket_count %}
    {% set has_floor = run.settings.min_count or run.settings.min_support %}
    {% do run.update({"top_k": {
        "floor": assoc.min_count(run.settings, baskets, none) if has_floor else 1,
        "ceiling": [answers.commonest[0].line_count | int, baskets] | min,
    }}) %}
    {% set count = [answers.commonest[-1].line_count | int, baskets] | min %}
    {{ return(assoc.search_at(
        run, [count, run.top_k.floor] | max, assoc.split_top_k_round, assoc.start_search
    )) }}
{% endmacro %}


{% macro split_top_k_round(run, answers) %}
    {% do run.update({
        "itemsets": assoc.work_table(run, "trial_itemsets"),
        "record": "(" ~ assoc.run_record(run, none) ~ ")",
    }) %}
    {{ return(assoc.call_phase(run, assoc.start_rules, assoc.count_top_k_round,
        assoc.create_steps(run, "trial_itemsets", assoc.all_itemsets(run))
    )) }}
{% endmacro %}


{% macro count_top_k_round(run, answers) %}
    {{ return(assoc.continue_with(assoc.judge_top_k_round, [assoc.read_step("found",
        "select count(*) as rule_count, min(basket_count) as least_count from ("
        ~ run.result ~ ") as top_rules"
    )])) }}
{% endmacro %}


{% macro judge_top_k_round(run, answers) %}
    {% set found, count = assoc.counts_of(answers.found[0]), run.min_count %}
    {% if found.rule_count < run.settings.top_k and count > run.top_k.floor %}
        {# Dense data explodes if the count is halved, so at most double the gap to the top. #}
        {% set lower = [count // 2, 2 * count - run.top_k.ceiling - 1, run.top_k.floor] | max %}
        {{ return(assoc.search_at(run, lower, assoc.split_top_k_round, assoc.start_search)) }}
    {% elif found.least_count > count %}
        {{ return(assoc.search_at(
            run, found.least_count, assoc.finish_top_k, assoc.start_search
        )) }}
    {% endif %}
    {{ return(assoc.finish_top_k(run, answers)) }}
{% endmacro %}


{% macro finish_top_k(run, answers) %}
    {{ return(assoc.finish_with(run, none)) }}
{% endmacro %}
