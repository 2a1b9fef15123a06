{# How well do rules recommend? Mine a part of run.source, hide an item in each basket of the rest,
   and see where it comes among the recommendations.
   Result: {evaluation, run}, the queries for the figures and for their summary. #}
{% macro start_evaluate(run, answers) %}
    {% do run.update({"support": run.settings, "depth": run.settings.max_size}) %}
    {{ return(assoc.call_phases(run, [
        assoc.describe_source, assoc.start_questions, assoc.start_mined_part, assoc.start_search
    ], assoc.split_mined_part)) }}
{% endmacro %}


{% macro split_mined_part(run, answers) %}
    {% set itemsets = assoc.kept_table(run, "itemsets", assoc.all_itemsets(run)) %}
    {% set counts = assoc.kept_table(run, "counts", assoc.exact_item_counts(run)) %}
    {% do run.update({
        "itemsets": itemsets.table,
        "popular_counts": "select * from " ~ counts.table,
        "record": assoc.source_record(run) ~ ", " ~ assoc.setting_cells(dict(
            run.settings, min_support=assoc.least_support(run), min_count=run.min_count
        ), ["itemsets", "rules", "ranking"]),
        "share_held": run.settings.holdout,
    }) %}
    {# These rules are not measured on the holdout, so they lack its columns. #}
    {% do run.settings.update({"holdout": none}) %}
    {{ return(assoc.call_phase(
        run, assoc.start_rules, assoc.open_held_part, itemsets.steps + counts.steps
    )) }}
{% endmacro %}


{% macro open_held_part(run, answers) %}
    {% set rules = assoc.kept_table(run, "rules", run.result) %}
    {% do run.settings.update({"holdout": run.share_held}) %}
    {% do run.update(run.whole, part="held", rules=rules.table) %}
    {{ return(assoc.call_phase(run, assoc.start_part, assoc.hide_items, rules.steps)) }}
{% endmacro %}


{% macro hide_items(run, answers) %}
    {% set tested = assoc.kept_table(run, "tested", assoc.tested_lines(run)) %}
    {% set shown = "(select * from " ~ tested.table ~ " where place > 1)" %}
    {% do run.update({"tested": tested.table, "lines": shown, "basket_keys": shown}) %}
    {{ return(assoc.continue_with(assoc.try_rules,
        tested.steps + [assoc.read_step("baskets", assoc.count_baskets(run))]
    )) }}
{% endmacro %}


{# The hidden item depends on the texts of the key and the items alone, as the parts do.
   Output: the basket key, item, place (1 for the hidden one).
   Grain:  one row per item of each held basket that has two or more. #}
{% macro tested_lines(run) %}
{% set key = assoc.basket_key(run) %}
{% set draw = assoc.item_id(assoc.key_text(run) ~ " || '|' || " ~ assoc.as_text("item")) %}
select {{ key }}, item, place
from (
    select
        {{ key }},
        item,
        row_number() over (partition by {{ key }} order by {{ draw }}) as place,
        count(*) over (partition by {{ key }}) as basket_size
    from (
        select distinct {{ key }}, item from {{ run.lines }} as usable
        where item in (select item from {{ run.item_lines }} as all_items)
    ) as holdings
) as placed
where basket_size > 1
{% endmacro %}


{% macro try_rules(run, answers) %}
    {% do run.update({"basket_count": answers.baskets[0].basket_count, "trials": []}) %}
    {% if not run.basket_count %}
        {{ return(assoc.refuse(
            "No basket that was held out has two items, so none can be hidden; raise `holdout`,"
            ~ " or check `basket`."
        )) }}
    {% endif %}
    {{ return(assoc.call_phase(run, assoc.start_picks, assoc.try_popular,
        assoc.offer_steps(run, run.rules, run.popular_counts)
    )) }}
{% endmacro %}


{% macro try_popular(run, answers) %}
    {% set steps = assoc.trial_steps(run) %}
    {% set no_rules = "(select * from " ~ run.rules ~ " where 1 = 0)" %}
    {{ return(assoc.call_phase(run, assoc.start_picks, assoc.finish_evaluate,
        steps + assoc.offer_steps(run, no_rules, run.popular_counts)
    )) }}
{% endmacro %}


{# Keep the latest picks as recommendations, and clear the way for others. #}
{% macro trial_steps(run) %}
    {% set trial = assoc.kept_table(run, "trial",
        "select " ~ assoc.basket_key(run, "picks.") ~ "," ~ assoc.described_picks(run, run.result)
    ) %}
    {% do run.trials.append(trial.table) %}
    {{ return(trial.steps + assoc.tidy_steps(run, keep=run.source_tables)) }}
{% endmacro %}


{% macro finish_evaluate(run, answers) %}
    {% set steps = assoc.trial_steps(run) %}
    {% set topped_up, popular = run.trials %}
    {{ return(assoc.finish_with(run, {
        "evaluation": [
            assoc.trial_figures(run, "rules", topped_up, "not is_popular"),
            assoc.trial_figures(run, "rules, then popular", topped_up, "true"),
            assoc.trial_figures(run, "popular", popular, "true"),
        ] | join(" union all "),
        "run": assoc.evaluation_summary(run),
    }, steps)) }}
{% endmacro %}


{# Output: what was read, the settings, and the numbers of rules and of baskets tested.
   Grain:  one row. #}
{% macro evaluation_summary(run) %}
select
    {{ run.record }},
    (select count(*) from {{ run.rules }}) as rule_count,
    {{ assoc.count_literal(run.basket_count) }} as tested_basket_count,
    {{ assoc.output_cell(run) }}
{% endmacro %}


{# Output: method, hit_rate, mean_reciprocal_rank, coverage (the share of all items that is ever
           offered), served (the share of baskets that get an offer).
   Grain:  one row. #}
{% macro trial_figures(run, method, trial, condition) %}
{% set is_hit = "hidden.item = trial.item" %}
select
    {{ assoc.text_literal(method) }} as method,
    {{ assoc.ratio("count(case when " ~ is_hit ~ " then 1 end)", run.basket_count) }} as hit_rate,
    {# Summed as whole numbers, so that the order of the rows cannot change the last digit. #}
    {{ assoc.ratio(
        "coalesce(sum(case when " ~ is_hit ~ " then "
            ~ assoc.int_divide(assoc.count_literal(720720000), "trial.rank") ~ " end), 0)",
        assoc.count_literal(720720000 * run.basket_count)
    ) }} as mean_reciprocal_rank,
    {{ assoc.ratio("count(distinct trial.item)", run.totals.item_count) }} as coverage,
    {{ assoc.ratio("count(case when trial.rank = 1 then 1 end)", run.basket_count) }} as served
from {{ trial }} as trial
inner join {{ run.tested }} as hidden
    on {{ assoc.same_basket(run, "hidden", "trial") }} and hidden.place = 1
where {{ condition }}
{% endmacro %}
