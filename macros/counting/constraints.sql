{# Item constraints ask for the rules with certain items. Every such rule holds a required item, so
   the search runs on the baskets that hold one, and then recounts just its finds on all baskets.
   Result: a search, as apriori_stage gives it. #}
{% macro constrained_stage() %}
    {{ return({
        "start": assoc.settle_min_count,
        "arguments": assoc.apriori_stage().arguments,
        "state": {"min_count": "The least count of a frequent itemset, among all baskets."},
    }) }}
{% endmacro %}


{# The stage that searches for the itemsets of these settings. Nearly every row has a value of a
   target, so there narrowing would gain nothing. #}
{% macro search_stage_for(settings) %}
    {% set narrows = assoc.required_items(settings) and not settings.get("target") %}
    {{ return(assoc.constrained_stage if narrows else assoc.apriori_stage) }}
{% endmacro %}


{# The minimum count is that of all baskets, so settle it before any is set aside. #}
{% macro settle_min_count(stage) %}
    {% set steps = assoc.basket_count_steps(stage.lines) %}
    {% if not (stage.support.get("min_count") or stage.support.min_support) %}
        {% do steps.append(assoc.read_step("commonest",
            "select max(basket_count) as basket_count from ("
            ~ assoc.exact_item_counts(stage.lines) ~ ") as counts"
        )) %}
    {% endif %}
    {{ return(assoc.continue_with(assoc.keep_required_baskets, steps)) }}
{% endmacro %}


{% macro keep_required_baskets(stage, answers) %}
    {% set lines = assoc.counted(stage.lines, answers) %}
    {% set commonest = answers.get("commonest", [{}])[0].get("basket_count") or 0 %}
    {% do stage.update({
        "lines": lines, "min_count": assoc.min_count(stage.support, lines.basket_count, commonest)
    }) %}
    {% set keys %}
    select distinct {{ assoc.basket_key(lines) }}
    from {{ lines.relation }} as usable
    where item in (
        select item from {{ lines.item_counts }} as all_items
        where {{ assoc.is_one_of(assoc.item_label(lines), assoc.required_items(stage.settings)) }}
    )
    {% endset %}
    {{ return(assoc.call_stage(
        assoc.narrowing_stage, {"lines": lines, "kept_keys": keys}, assoc.search_required_baskets
    )) }}
{% endmacro %}


{% macro search_required_baskets(stage, lines) %}
    {% set arguments = dict(assoc.constrained_search(stage, lines), budget=stage.budget) %}
    {{ return(assoc.call_stage(assoc.apriori_stage, arguments, assoc.recount_on_all_baskets)) }}
{% endmacro %}


{% macro recount_on_all_baskets(stage, search) %}
    {% set wanted = assoc.work_table(stage, "found") %}
    {% do stage.update({"min_count": search.min_count}) %}
    {% set arguments = dict(assoc.constrained_search(stage, stage.lines), wanted=wanted) %}
    {{ return(assoc.call_stage(assoc.apriori_stage, arguments, assoc.finish_constrained,
        assoc.create_steps(stage, "found", assoc.level_ids(search))
        + assoc.release_steps(stage, arguments)
    )) }}
{% endmacro %}


{% macro constrained_search(stage, lines) %}
    {{ return({
        "lines": lines, "support": {"min_count": stage.min_count}, "depth": stage.depth,
        "settings": stage.settings,
    }) }}
{% endmacro %}


{% macro finish_constrained(stage, search) %}
    {{ return(assoc.finish_with(dict(search, lines=stage.lines))) }}
{% endmacro %}
