{# How well do rules recommend? Mine a part of a source, hide an item in each basket of the rest,
   and see where it comes among the recommendations. Its tables are evaluation and run. #}
{% macro evaluate_stage() %}
    {{ return(assoc.analysis_stage(assoc.open_for_evaluate, {
        "search": "The search of the mined part.",
        "shown": "The lines of the other part, less the hidden items.",
    })) }}
{% endmacro %}


{% macro open_for_evaluate(stage) %}
    {{ return(assoc.open_source(stage, assoc.choose_mined_part)) }}
{% endmacro %}


{% macro choose_mined_part(stage, opened) %}
    {% do stage.update({"opened": opened}) %}
    {{ return(assoc.call_part(opened, false, assoc.search_mined_part)) }}
{% endmacro %}


{% macro search_mined_part(stage, lines) %}
    {% set settings = stage.opened.settings %}
    {{ return(assoc.call_search(lines, settings, settings, assoc.complete_mined_part)) }}
{% endmacro %}


{% macro complete_mined_part(stage, search) %}
    {% do stage.update({"search": search}) %}
    {% set settings = stage.opened.settings %}
    {% if settings.rank_by == "surprise" %}
        {{ return(
            assoc.call_itemset_tables(search.lines, search, settings, assoc.split_mined_part)
        ) }}
    {% endif %}
    {{ return(assoc.split_mined_part(
        stage, {"itemsets": assoc.all_itemsets(search, settings), "size_classes": none}
    )) }}
{% endmacro %}


{# These rules are not measured on the holdout, so they lack its columns. #}
{% macro split_mined_part(stage, tables) %}
    {{ return(assoc.call_rules_of(
        stage, tables, none, dict(stage.opened.settings, holdout=none), assoc.choose_held_part,
        assoc.create_steps(stage, "counts", assoc.exact_item_counts(stage.search.lines))
    )) }}
{% endmacro %}


{% macro choose_held_part(stage, rules) %}
    {{ return(assoc.call_part(
        stage.opened, true, assoc.hide_items, assoc.create_steps(stage, "rules", rules)
    )) }}
{% endmacro %}


{% macro hide_items(stage, lines) %}
    {% set shown = "(select * from " ~ assoc.work_table(stage, "tested") ~ " where place > 1)" %}
    {% do stage.update({
        "shown": dict(lines, relation=shown, extra_columns=[], baskets=shown, basket_count=none)
    }) %}
    {{ return(assoc.continue_with(assoc.offer_mined_rules,
        assoc.create_steps(stage, "tested", assoc.tested_lines(lines))
        + assoc.basket_count_steps(stage.shown)
    )) }}
{% endmacro %}


{# The hidden item depends on the texts of the key and the items alone, as the parts do.
   Output: the basket key, item, place (1 for the hidden one).
   Grain:  one row per item of each held basket that has two or more. #}
{% macro tested_lines(lines) %}
{% set key = assoc.basket_key(lines) %}
{% set draw = assoc.item_id(assoc.key_text(lines) ~ " || '|' || " ~ assoc.as_text("item")) %}
select {{ key }}, item, place
from (
    select
        {{ key }},
        item,
        row_number() over (partition by {{ key }} order by {{ draw }}) as place,
        count(*) over (partition by {{ key }}) as basket_size
    from ({{ assoc.basket_items(lines) }}) as basket_items
) as placed
where basket_size > 1
{% endmacro %}


{% macro offer_mined_rules(stage, answers) %}
    {% do stage.update({"shown": assoc.counted(stage.shown, answers)}) %}
    {% if not stage.shown.basket_count %}
        {{ return(assoc.refuse(
            "No basket that was held out has two items, so none can be hidden; raise `holdout`,"
            ~ " or check `basket`."
        )) }}
    {% endif %}
    {{ return(assoc.call_trial(stage, "true", assoc.offer_popular_items)) }}
{% endmacro %}


{% macro offer_popular_items(stage, trial) %}
    {{ return(assoc.call_trial(
        stage, "1 = 0", assoc.finish_evaluate, assoc.create_steps(stage, "topped_up", trial)
    )) }}
{% endmacro %}


{# Recommend by the rules that meet a condition, topped up with popular items. #}
{% macro call_trial(stage, condition, then, steps=[]) %}
    {{ return(assoc.call_stage(assoc.trial_stage, {
        "lines": stage.shown,
        "rules": "(select * from " ~ assoc.work_table(stage, "rules") ~ " where " ~ condition ~ ")",
        "popular_counts": "select * from " ~ assoc.work_table(stage, "counts"),
        "settings": stage.settings,
    }, then, steps)) }}
{% endmacro %}


{% macro finish_evaluate(stage, trial) %}
    {{ return(assoc.finish_with({"tables": {
        "evaluation": [
            assoc.trial_figures(stage, "rules", "topped_up", "not is_popular"),
            assoc.trial_figures(stage, "rules, then popular", "topped_up", "true"),
            assoc.trial_figures(stage, "popular", "popular", "true"),
        ] | join(" union all "),
        "run": assoc.evaluation_summary(stage),
    }}, assoc.create_steps(stage, "popular", trial))) }}
{% endmacro %}


{# Output: what was read, the settings, and the numbers of rules and of baskets tested.
   Grain:  one row. #}
{% macro evaluation_summary(stage) %}
select
    {{ assoc.source_record(dict(stage.opened, lines=stage.search.lines)) }},
    {{ assoc.setting_cells(
        assoc.with_thresholds(stage.opened.settings, stage.search), ["itemsets", "rules", "ranking"]
    ) }},
    (select count(*) from {{ assoc.work_table(stage, "rules") }}) as rule_count,
    {{ assoc.count_literal(stage.shown.basket_count) }} as tested_basket_count,
    {{ assoc.output_cell(stage.output) }}
{% endmacro %}


{# Output: method, hit_rate, mean_reciprocal_rank, coverage (the share of all items that is ever
           offered), served (the share of baskets that get an offer).
   Grain:  one row. #}
{% macro trial_figures(stage, method, trial, condition) %}
{% set is_hit = "hidden.item = trial.item" %}
select
    {{ assoc.text_literal(method) }} as method,
    {{ assoc.ratio("count(case when " ~ is_hit ~ " then 1 end)", stage.shown.basket_count) }}
        as hit_rate,
    {# Summed as whole numbers, so that the order of the rows cannot change the last digit. #}
    {{ assoc.ratio(
        "coalesce(sum(case when " ~ is_hit ~ " then "
            ~ assoc.int_divide(assoc.count_literal(720720000), "trial.rank") ~ " end), 0)",
        assoc.count_literal(720720000 * stage.shown.basket_count)
    ) }} as mean_reciprocal_rank,
    {{ assoc.ratio("count(distinct trial.item)", stage.shown.item_count) }} as coverage,
    {{ assoc.ratio("count(case when trial.rank = 1 then 1 end)", stage.shown.basket_count) }}
        as served
from {{ assoc.work_table(stage, trial) }} as trial
inner join {{ assoc.work_table(stage, "tested") }} as hidden
    on {{ assoc.same_basket(stage.shown, "hidden", "trial") }} and hidden.place = 1
where {{ condition }}
{% endmacro %}
