{# How well do rules recommend? Mine a part of a source, hide an item in each basket of the rest,
   and see where it comes among the recommendations. Its tables are evaluation and run. #}
{% macro evaluate_stage() %}
    {{ return(assoc.analysis_stage(assoc.open_for_evaluate, {
        "parts": "The result of evaluation_parts_stage.",
        "search": "The search of the mined part.",
        "shown": "The lines of the other part, less the hidden items.",
        "methods": "A query for the offers of each method, by its name (see figures.sql).",
    })) }}
{% endmacro %}


{% macro open_for_evaluate(stage) %}
    {% set settings = stage.settings %}
    {% do assoc.check_ranking(dict(settings, is_adjusted=true, mined={})) %}
    {% for name in ("customer", "split_at") if settings[name] is not none and not settings.time %}
        {{ return(assoc.refuse("`" ~ name ~ "` is for a split by time; give `time` too.")) }}
    {% endfor %}
    {% do stage.update({"settings": dict(settings, dates_baskets=true, takes_one_level=true)}) %}
    {{ return(assoc.open_source(stage, assoc.choose_parts)) }}
{% endmacro %}


{% macro choose_parts(stage, opened) %}
    {% do stage.update({"opened": opened}) %}
    {{ return(assoc.call_stage(
        assoc.evaluation_parts_stage, {"opened": opened}, assoc.search_mined_part
    )) }}
{% endmacro %}


{# The rules are those that mine would make of the part, without a customer or a holdout. #}
{% macro trial_settings(stage) %}
    {{ return(dict(stage.opened.settings, customer=none, holdout=none, adjust_all=true)) }}
{% endmacro %}


{% macro search_mined_part(stage, parts) %}
    {% do stage.update({"parts": parts}) %}
    {% set settings = assoc.trial_settings(stage) %}
    {{ return(assoc.call_search(
        dict(parts.mined, customers=none), settings, settings, assoc.complete_mined_part
    )) }}
{% endmacro %}


{% macro complete_mined_part(stage, search) %}
    {% do stage.update({"search": search}) %}
    {% set settings = assoc.trial_settings(stage) %}
    {% if settings.rank_by == "surprise" %}
        {{ return(
            assoc.call_itemset_tables(search.lines, search, settings, assoc.split_mined_part)
        ) }}
    {% endif %}
    {{ return(assoc.split_mined_part(
        stage, {"itemsets": assoc.all_itemsets(search, settings), "size_classes": none}
    )) }}
{% endmacro %}


{% macro split_mined_part(stage, tables) %}
    {{ return(assoc.call_rules_of(
        stage, tables, none, assoc.trial_settings(stage), assoc.hide_items,
        assoc.create_steps(stage, "counts", assoc.exact_item_counts(stage.search.lines))
    )) }}
{% endmacro %}


{% macro hide_items(stage, rules) %}
    {% set lines = stage.parts.held %}
    {% set shown = "(select * from " ~ assoc.work_table(stage, "tested") ~ " where place > 1)" %}
    {% do stage.update({
        "shown": dict(lines, relation=shown, extra_columns=[], baskets=shown, basket_count=none)
    }) %}
    {{ return(assoc.continue_with(assoc.offer_mined_rules,
        assoc.create_steps(stage, "rules", rules)
        + assoc.create_steps(stage, "tested", assoc.tested_lines(lines))
        + assoc.basket_count_steps(stage.shown)
    )) }}
{% endmacro %}


{% macro offer_mined_rules(stage, answers) %}
    {% do stage.update({"shown": assoc.counted(stage.shown, answers)}) %}
    {% if not stage.shown.basket_count %}
        {{ return(assoc.refuse(
            "No basket that was held out has two items, so none can be hidden; raise `holdout`,"
            ~ " or check `basket`."
        )) }}
    {% endif %}
    {{ return(assoc.call_stage(assoc.trial_stage, {
        "lines": stage.shown,
        "rules": assoc.work_table(stage, "rules"),
        "popular_counts": "select * from " ~ assoc.work_table(stage, "counts"),
        "settings": stage.settings,
    }, assoc.offer_baselines)) }}
{% endmacro %}


{% macro offer_baselines(stage, trial) %}
    {% set topped_up = "select * from " ~ assoc.work_table(stage, "topped_up") %}
    {% do stage.update({"methods": {
        "rules": topped_up ~ " where not is_popular", "rules, then popular": topped_up
    }}) %}
    {{ return(assoc.call_stage(assoc.baselines_stage, {
        "parts": stage.parts,
        "shown": stage.shown,
        "counts": assoc.work_table(stage, "counts"),
        "top": stage.settings.top,
    }, assoc.match_methods, assoc.create_steps(stage, "topped_up", trial))) }}
{% endmacro %}


{% macro match_methods(stage, baselines) %}
    {% do stage.methods.update(baselines) %}
    {% set tested = assoc.work_table(stage, "tested") %}
    {{ return(assoc.continue_with(assoc.finish_evaluate,
        assoc.create_steps(stage, "hits", assoc.method_hits(stage.methods, tested, stage.shown))
        + [assoc.read_step("matches", assoc.matches_with_rules(
            assoc.work_table(stage, "hits"), stage.shown
        ))]
    )) }}
{% endmacro %}


{% macro finish_evaluate(stage, answers) %}
    {% set figures = [] %}
    {% for name, offers in stage.methods.items() %}
        {% do figures.append(
            assoc.method_figures(name, offers, assoc.work_table(stage, "hits"), stage.shown)
        ) %}
    {% endfor %}
    {{ return(assoc.finish_with({"tables": {
        "evaluation": figures | join(" union all "),
        "run": assoc.evaluation_summary(stage, assoc.verdict_on_rules(
            stage.methods, answers.matches, stage.shown.basket_count
        )),
    }})) }}
{% endmacro %}


{# Output: what was read, the settings, the numbers of rules and of baskets tested, and the verdict.
   Grain:  one row. #}
{% macro evaluation_summary(stage, verdict) %}
{% set settings = assoc.with_thresholds(stage.opened.settings, stage.search) %}
{% set split = stage.parts.split or {} %}
select
    {{ assoc.source_record(dict(stage.opened, lines=stage.search.lines)) }},
    {{ assoc.setting_cells(
        dict(settings, holdout=none) if "split_at" in settings.named else settings,
        ["itemsets", "rules", "ranking"]
    ) }},
    {{ assoc.text_literal(settings.time) }} as time_column,
    {{ assoc.text_literal(split.get("split_at")) }} as split_at,
    {{ assoc.count_literal(split.get("undated_count")) }} as baskets_without_time,
    (select count(*) from {{ assoc.work_table(stage, "rules") }}) as rule_count,
    {{ assoc.count_literal(stage.shown.basket_count) }} as tested_basket_count,
    {{ assoc.text_literal(verdict) }} as verdict,
    {{ assoc.output_cell(stage.output) }}
{% endmacro %}
