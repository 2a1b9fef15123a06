{# Recommend for an evaluation. Result: a query for the recommendations, with the basket key. #}
{% macro trial_stage() %}
    {{ return({
        "start": assoc.offer_for_trial,
        "arguments": dict(assoc.offers_stage().arguments, lines="The lines of the baskets."),
        "state": {"offers": "The result of offers_stage."},
    }) }}
{% endmacro %}


{% macro offer_for_trial(stage) %}
    {{ return(assoc.call_stage(assoc.offers_stage, {
        "rules": stage.rules, "popular_counts": stage.popular_counts, "settings": stage.settings
    }, assoc.pick_for_trial)) }}
{% endmacro %}


{% macro pick_for_trial(stage, offers) %}
    {% do stage.update({"offers": offers}) %}
    {{ return(assoc.call_stage(assoc.picks_stage, {
        "lines": stage.lines, "offers": offers, "settings": stage.settings, "segments": {"by": none}
    }, assoc.finish_trial)) }}
{% endmacro %}


{% macro finish_trial(stage, picked) %}
    {{ return(assoc.finish_with(
        "select " ~ assoc.basket_key(stage.lines, "picks.") ~ ","
        ~ assoc.described_picks(stage.offers, picked.picks)
    )) }}
{% endmacro %}
