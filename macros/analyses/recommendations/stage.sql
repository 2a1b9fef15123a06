{# Recommend by the rules run.stored.rules, to the baskets of run.source or to one cart. Topping up
   needs run.stored.itemsets too.
   Result: {recommendations, run}, the queries for them and for their summary. #}
{% macro start_recommend(run, answers) %}
    {% if run.settings.cart is not none %}
        {{ return(assoc.call_phase(run, assoc.prepare_carts, assoc.look_up_cart)) }}
    {% endif %}
    {{ return(assoc.call_phases(
        run, [assoc.adopt_stored, assoc.describe_source, assoc.meet_stored_items],
        assoc.offer_stored_rules
    )) }}
{% endmacro %}


{% macro offer_stored_rules(run, answers) %}
    {% set problem = assoc.popular_problem(run) or assoc.name_clash(
        run.segment_columns + run.basket_columns, assoc.recommendation_names()
    ) %}
    {% if problem %}
        {{ return(assoc.refuse(problem)) }}
    {% endif %}
    {{ return(assoc.call_phase(
        run, assoc.start_picks, assoc.finish_recommend, assoc.stored_offer_steps(run)
    )) }}
{% endmacro %}


{% macro popular_problem(run) %}
    {% if run.settings.fill_popular and "itemsets" not in run.stored %}
        {{ return("`fill_popular` needs the itemsets model that the rules were made from.") }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{% macro stored_offer_steps(run) %}
    {{ return(assoc.offer_steps(run, run.stored.rules,
        run.settings.fill_popular and assoc.frequent_singles(run.stored.itemsets, run.settings)
    )) }}
{% endmacro %}


{% macro finish_recommend(run, answers) %}
    {% set picks = run.result %}
    {{ return(assoc.finish_with(run, {
        "recommendations":
            "select " ~ assoc.named_key(run, "picks") ~ "," ~ assoc.described_picks(run, picks),
        "run": assoc.recommendation_summary(run, assoc.source_record(run), picks, run.mismatch),
    })) }}
{% endmacro %}


{# Output: the `record` cells, the settings, the baskets served, the recommendations, and advice.
           Advice that is given shows even if popular items fill the gap.
   Grain:  one row. #}
{% macro recommendation_summary(run, record, picks, advice) %}
{% set no_offer = "No rule offers a new item: mine with a lower `min_support` or `min_confidence`"
    ~ ("." if run.settings.fill_popular else ", or give `fill_popular`.") %}
select
    {{ record }},
    {{ assoc.setting_cells(run.settings, ["ranking", "recommend"]) }},
    count(case when rank = 1 then 1 end) as served_basket_count,
    count(*) as recommendation_count,
    coalesce(
        {{ assoc.text_literal(advice) }},
        case when count(*) = 0 then {{ assoc.text_literal(no_offer) }} end
    ) as advice,
    {{ assoc.output_cell(run) }}
from {{ picks }} as picks
{% endmacro %}


{# Some rows of a recommendations table, for people to read. #}
{% macro first_recommendations(recommendations, is_cart) %}
select * from {{ recommendations }} as recommendations
order by {{ "rank" if is_cart else "1, rank limit 15" }}
{% endmacro %}
