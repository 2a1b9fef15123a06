{# Describe a source, to help choose a support. Its tables are supports and run, the overview. #}
{% macro profile_stage() %}
    {{ return(assoc.analysis_stage(assoc.open_for_profile, {
        "profile": "{sizes, commonest, baskets}: what is known of the baskets and items.",
        "ladder": "The ladder of supports (see ladder.sql).",
        "search": "The search for pairs.",
    })) }}
{% endmacro %}


{% macro open_for_profile(stage) %}
    {% if stage.settings.by %}
        {{ return(assoc.refuse("A profile is of all baskets; leave out `by`, or use `where`.")) }}
    {% endif %}
    {{ return(assoc.open_source(stage, assoc.measure_baskets)) }}
{% endmacro %}


{% macro measure_baskets(stage, opened) %}
    {% do stage.update({"opened": opened}) %}
    {{ return(assoc.continue_with(assoc.measure_items,
        assoc.create_steps(stage, "basket_items", assoc.basket_items(opened.lines)) + [
            assoc.read_step("sizes", assoc.basket_sizes(stage)),
            assoc.read_step("counts", assoc.item_count_frequencies(stage)),
            assoc.read_step("commonest", assoc.commonest_items(stage)),
        ] + assoc.drop_steps(stage, ["basket_items"])
    )) }}
{% endmacro %}


{# Pairs are counted once, at the lowest support of the ladder at which that is still cheap. #}
{% macro measure_items(stage, answers) %}
    {% set filled = assoc.total(answers.sizes, "baskets") %}
    {% set baskets = stage.opened.lines.basket_count or filled %}
    {% if baskets > filled %}
        {% do answers.sizes.insert(0, {"basket_size": 0, "baskets": baskets - filled}) %}
    {% endif %}
    {% set ladder = assoc.support_ladder(baskets, answers.counts) %}
    {% set cheap = ladder | selectattr("frequent_items", "le", 3000) | list or ladder[:1] %}
    {% do stage.update({"profile": dict(answers, baskets=baskets), "ladder": ladder}) %}
    {{ return(assoc.call_stage(assoc.apriori_stage, {
        "lines": dict(stage.opened.lines, basket_count=baskets),
        "support": {"min_count": cheap[-1].min_count},
        "depth": 2,
        "settings": assoc.resolve_settings({}, ["itemsets"]),
    }, assoc.measure_pairs)) }}
{% endmacro %}


{% macro measure_pairs(stage, search) %}
    {% do stage.update({"search": search}) %}
    {{ return(assoc.continue_with(assoc.finish_profile, [assoc.read_step("pairs",
        "select basket_count, count(*) as itemsets from " ~ search.levels[1].table
        ~ " group by basket_count"
    )] if search.levels | length > 1 else [])) }}
{% endmacro %}


{% macro finish_profile(stage, answers) %}
    {% set counted = stage.ladder | selectattr("min_count", "ge", stage.search.min_count) | list %}
    {% for rung in counted %}
        {% do rung.update({
            "frequent_pairs": assoc.reaching(answers.get("pairs", []), rung.min_count)
        }) %}
    {% endfor %}
    {% set suggested = assoc.suggested_rung(counted) %}
    {{ return(assoc.finish_with({"tables": {
        "supports": assoc.ladder_table(stage.ladder, suggested),
        "run": assoc.profile_overview(stage, suggested),
    }})) }}
{% endmacro %}
