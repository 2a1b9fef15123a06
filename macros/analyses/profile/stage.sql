{# Describe run.source, to help choose a support.
   Result: {supports, run}, the queries for the ladder of supports and for the overview. #}
{% macro start_profile(run, answers) %}
    {% if run.settings.by %}
        {{ return(assoc.refuse("A profile is of all baskets; leave out `by`, or use `where`.")) }}
    {% endif %}
    {{ return(assoc.call_phase(run, assoc.describe_source, assoc.measure_baskets)) }}
{% endmacro %}


{% macro measure_baskets(run, answers) %}
    {{ return(assoc.continue_with(assoc.measure_items,
        assoc.create_steps(run, "holdings",
            "select distinct " ~ assoc.basket_key(run) ~ ", item from " ~ run.lines
            ~ " as usable"
        )
        + [
            assoc.read_step("sizes", assoc.basket_sizes(run)),
            assoc.read_step("counts", assoc.item_count_frequencies(run)),
            assoc.read_step("commonest", assoc.commonest_items(run)),
        ]
    )) }}
{% endmacro %}


{# Pairs are counted once, at the lowest rung where that is still cheap. #}
{% macro measure_items(run, answers) %}
    {% set filled = answers.sizes | sum(attribute="baskets") %}
    {% set baskets = run.basket_count or filled %}
    {% if baskets > filled %}
        {% do answers.sizes.insert(0, {"basket_size": 0, "baskets": baskets - filled}) %}
    {% endif %}
    {% set ladder = assoc.support_ladder(baskets, answers.counts) %}
    {% set cheap = ladder | selectattr("frequent_items", "le", 3000) | list or ladder[:1] %}
    {% do run.update({"profile": dict(answers, ladder=ladder, baskets=baskets)}) %}
    {% do run.settings.update(assoc.resolve_settings({}, ["itemsets"])) %}
    {% do run.update({"depth": 2}) %}
    {{ return(assoc.search_at(run, cheap[-1].min_count, assoc.measure_pairs)) }}
{% endmacro %}


{% macro measure_pairs(run, answers) %}
    {{ return(assoc.continue_with(assoc.finish_profile, [assoc.read_step("pairs",
        "select basket_count, count(*) as itemsets from " ~ assoc.level_table(run, 2)
        ~ " group by basket_count"
    )] if run.levels | length > 1 else [])) }}
{% endmacro %}


{% macro finish_profile(run, answers) %}
    {% set counted = run.profile.ladder | selectattr("min_count", "ge", run.min_count) | list %}
    {% for rung in counted %}
        {% do rung.update({
            "frequent_pairs": assoc.reaching(answers.get("pairs", []), rung.min_count)
        }) %}
    {% endfor %}
    {% set suggested = assoc.suggested_rung(counted) %}
    {{ return(assoc.finish_with(run, {
        "supports": assoc.ladder_table(run.profile.ladder, suggested),
        "run": assoc.profile_overview(run, suggested),
    }, assoc.tidy_steps(run))) }}
{% endmacro %}
