{# Recommend by stored rules, to the baskets of a source or to one cart. Sequence rules recommend to
   its customers. Its tables are recommendations and run. #}
{% macro recommend_stage() %}
    {{ return(assoc.analysis_stage(assoc.open_for_recommend, {
        "offers": "The result of offers_stage, or for a cart that of cart_index_stage.",
    })) }}
{% endmacro %}


{% macro open_for_recommend(stage) %}
    {% if stage.settings.cart is not none %}
        {{ return(assoc.call_stage(
            assoc.cart_index_stage, {"stored": stage.stored, "settings": stage.settings},
            assoc.look_up_cart
        )) }}
    {% endif %}
    {{ return(assoc.open_source(stage, assoc.offer_stored_rules)) }}
{% endmacro %}


{% macro offer_stored_rules(stage, opened) %}
    {% do stage.update({"opened": opened}) %}
    {% set problem = assoc.name_clash(
        opened.lines.segment_columns + opened.lines.basket_columns, assoc.recommendation_names()
    ) %}
    {% if problem %}
        {{ return(assoc.refuse(problem)) }}
    {% elif "sequences" in stage.stored %}
        {{ return(assoc.call_stage(
            assoc.next_visit_stage, {"opened": opened, "stored": stage.stored},
            assoc.finish_histories
        )) }}
    {% endif %}
    {{ return(assoc.call_stored_offers(stage.stored, stage.settings, assoc.pick_offers)) }}
{% endmacro %}


{% macro finish_histories(stage, picked) %}
    {% set lines = dict(stage.opened.lines, basket_count=picked.visit_count) %}
    {% set record = assoc.source_record(dict(stage.opened, lines=lines)) ~ ", "
        ~ assoc.text_literal(stage.settings.customer | join(", ")) ~ " as customer" %}
    {% set customers = dict(lines, basket_columns=lines.basket_columns[:-1]) %}
    {{ return(assoc.finish_with(
        assoc.recommendation_tables(stage, customers, picked.offers, picked.picks, record)
    )) }}
{% endmacro %}


{% macro pick_offers(stage, offers) %}
    {% do stage.update({"offers": offers}) %}
    {{ return(assoc.call_stage(assoc.picks_stage, {
        "lines": stage.opened.lines, "offers": offers, "settings": stage.settings,
        "segments": {"by": stage.settings.stored_by, "table": stage.stored.itemsets},
    }, assoc.finish_recommend)) }}
{% endmacro %}


{% macro finish_recommend(stage, picked) %}
    {% set record = assoc.source_record(dict(stage.opened, lines=picked.lines)) %}
    {{ return(assoc.finish_with(
        assoc.recommendation_tables(stage, picked.lines, stage.offers, picked.picks, record)
    )) }}
{% endmacro %}


{% macro recommendation_tables(stage, lines, offers, picks, record) %}
    {{ return({"tables": {
        "recommendations": "select " ~ assoc.named_key(lines, "picks") ~ ","
            ~ assoc.described_picks(offers, picks),
        "run": assoc.recommendation_summary(stage, record, picks, stage.opened.mismatch),
    }}) }}
{% endmacro %}


{% macro look_up_cart(stage, index) %}
    {% do stage.update({"offers": index}) %}
    {% set known %}
    select
        count(*) as stored_count,
        count(case when {{ assoc.is_in_cart(index, "rule_item", stage.settings) }} then 1 end)
            as shared_count,
        min(rule_item) as stored_item
    from {{ index.stored_items }}
    {% endset %}
    {{ return(assoc.continue_with(assoc.finish_cart, [assoc.read_step("known", known)])) }}
{% endmacro %}


{% macro finish_cart(stage, answers) %}
    {% set picks = assoc.cart_recommendations(stage.offers, stage.settings) %}
    {% set cart = stage.settings.cart %}
    {% set advice = assoc.mismatch_advice(
        dict(answers.known[0], given_count=cart | length, given_item=cart[0]),
        "cart", "give each item its own `cart`"
    ) if cart else none %}
    {{ return(assoc.finish_with({"tables": {
        "recommendations": picks,
        "run": assoc.recommendation_summary(stage, assoc.version_cell(), "(" ~ picks ~ ")", advice),
    }})) }}
{% endmacro %}


{# Output: the `record` cells, the settings, the baskets served, the recommendations, and advice.
           Advice that is given shows even if popular items fill the gap.
   Grain:  one row. #}
{% macro recommendation_summary(stage, record, picks, advice) %}
{% set no_offer = "No rule offers a new item: mine with a lower `min_support` or `min_confidence`"
    ~ ("." if stage.settings.fill_popular else ", or give `fill_popular`.") %}
select
    {{ record }},
    {{ assoc.setting_cells(stage.settings, ["ranking", "recommend"]) }},
    count(case when rank = 1 then 1 end) as served_basket_count,
    count(*) as recommendation_count,
    coalesce(
        {{ assoc.text_literal(advice) }},
        case when count(*) = 0 then {{ assoc.text_literal(no_offer) }} end
    ) as advice,
    {{ assoc.output_cell(stage.output) }}
from {{ picks }} as picks
{% endmacro %}


{# Some rows of a recommendations table, for people to read. #}
{% macro first_recommendations(recommendations, is_cart) %}
select * from {{ recommendations }} as recommendations
order by {{ "rank" if is_cart else "1, rank limit 15" }}
{% endmacro %}
