{# An offer is an item, and the rule that offers it to the baskets that hold its antecedent. All
   offers stand in one order, so that a basket's best are simply its lowest numbers. #}

{# Result: {table, antecedents, popular, labels}: the tables of the offers, of their antecedents as
           patterns (see matching/index.sql), of the popular items or none, and the labels. #}
{% macro offers_stage() %}
    {{ return({
        "start": assoc.store_offers,
        "arguments": {
            "rules": "A rules table.",
            "popular_counts": "A query for the counts of the items to top up with, or none.",
            "labels": "A relation of (item, item_label), or none.",
            "settings": "rank_by, and by if the rules have segments.",
        },
    }) }}
{% endmacro %}


{% macro store_offers(stage) %}
    {% set offers, settings = assoc.work_table(stage, "offers"), stage.settings %}
    {% set steps = assoc.create_steps(stage, "offers", assoc.rule_offers(stage.rules, settings))
        + assoc.create_steps(stage, "antecedents", assoc.antecedents_of(offers, settings)) %}
    {% if stage.popular_counts %}
        {% do steps.extend(assoc.create_steps(
            stage, "popular", assoc.popular_offers(stage.popular_counts, settings)
        )) %}
    {% endif %}
    {{ return(assoc.finish_with({
        "table": offers,
        "antecedents": assoc.work_table(stage, "antecedents"),
        "popular": assoc.work_table(stage, "popular") if stage.popular_counts else none,
        "labels": stage.labels,
    }, steps)) }}
{% endmacro %}


{# Store the offers of stored rules, and go on to then(stage, offers). #}
{% macro call_stored_offers(stored, settings, then) %}
    {% do assoc.check_ranking(settings) %}
    {{ return(assoc.call_stage(assoc.offers_stage, {
        "rules": stored.rules,
        "popular_counts": settings.fill_popular
            and assoc.frequent_singles(stored.itemsets, settings),
        "labels": assoc.item_labels(stored.itemsets) if assoc.has_names(settings.mined) else none,
        "settings": settings,
    }, then)) }}
{% endmacro %}


{% macro offer_measures(rank_by) %}
    {{ return([rank_by, "confidence", "lift", "support"] | unique | list) }}
{% endmacro %}


{# The order that ranks rules from best to worst, with ties broken. #}
{% macro offer_order(rank_by) %}
    {% set measures = assoc.offer_measures(rank_by) | join(" desc nulls last, ") %}
    {{ return(measures ~ " desc, antecedent_size, consequent_size, rule_id") }}
{% endmacro %}


{# Output: segment_id if any, pattern_id, antecedent, antecedent_size, reach (the share of baskets
           that hold it), item, offer_rank (from 1), rule_id, rule_text, confidence, lift.
   Grain:  one row per rule and item of its consequent. #}
{% macro rule_offers(rules, settings) %}
select
    {{ assoc.segment_of(settings, "offers") }}
    {{ assoc.id_across_segments(settings, "antecedent_id") }} as pattern_id,
    antecedent,
    antecedent_size,
    {{ assoc.support("antecedent_basket_count", "total_basket_count") }} as reach,
    item,
    cast(row_number() over (order by {{ assoc.offer_order(settings.rank_by) }}, item) as integer)
        as offer_rank,
    rule_id,
    rule_text,
    confidence,
    lift
from ({{ assoc.exploded(rules, assoc.segment_id_column(settings) + [
    "rule_id", "rule_text", "antecedent", "antecedent_id", "antecedent_size", "consequent_size",
    "antecedent_basket_count", "total_basket_count",
] + assoc.offer_measures(settings.rank_by), "consequent", "item") }}) as offers
{% endmacro %}


{# Popular items rank after every rule.
   Input:  a query of (segment_id if any, item, basket_count).
   Output: segment_id if any, item, offer_rank, place (within the segment).
   Grain:  the same. #}
{% macro popular_offers(counts, settings) %}
select
    {{ assoc.segment_of(settings, "counts") }}
    item,
    cast({{ 2 ** 30 }} + row_number() over (order by basket_count desc, item) as integer)
        as offer_rank,
    row_number() over (
        {{ "partition by segment_id" if settings.get("by") }} order by basket_count desc, item
    ) as place
from ({{ counts }}) as counts
{% endmacro %}


{# Input:  a query of (the group key, code, offer_rank), in which rank 0 says that the group has the
           item already.
   Output: the group key, offer_rank, rank.
   Grain:  one row per group and item among its best `top`. #}
{% macro best_offers(candidates, key, top) %}
select * from (
    select
        {{ key }},
        offer_rank,
        row_number() over (partition by {{ key }} order by offer_rank) as rank
    from (
        select {{ key }}, min(offer_rank) as offer_rank
        from ({{ candidates }}) as candidates
        group by {{ key }}, code
        having min(candidates.offer_rank) > 0
    ) as per_item
) as ranked
where rank <= {{ top }}
{% endmacro %}


{# The end of a query for recommendations, after the columns of the basket key.
   Input: a relation of best_offers, which is then named picks, and the result of offers_stage. #}
{% macro described_picks(offers, picks) %}
{% set item = "coalesce(offers.item, popular.item)" if offers.popular else "offers.item" %}
    {{ item }} as item,
    {{ "labels.item_label," if offers.labels }}
    cast(picks.rank as integer) as rank,
    offers.rule_id,
    offers.rule_text,
    offers.confidence,
    offers.lift
    {{ ", offers.rule_id is null as is_popular" if offers.popular }}
from {{ picks }} as picks
{{ "left" if offers.popular else "inner" }} join {{ offers.table }} as offers
    on offers.offer_rank = picks.offer_rank
{% if offers.popular %}
left join {{ offers.popular }} as popular on popular.offer_rank = picks.offer_rank
{% endif %}
{% if offers.labels %}
left join {{ offers.labels }} as labels on labels.item = {{ item }}
{% endif %}
{% endmacro %}


{% macro recommendation_names() %}
    {{ return([
        "item", "item_label", "rank", "rule_id", "rule_text", "confidence", "lift", "is_popular"
    ]) }}
{% endmacro %}


{# Output: a table of patterns.
   Grain:  one row per antecedent, and segment. #}
{% macro antecedents_of(offers, settings) %}
select
    {{ assoc.segment_of(settings, "offers") }}
    offers.pattern_id,
    offers.antecedent as items,
    offers.antecedent_size as set_size,
    offers.reach * (1 + firsts.offer_count) as work
from {{ offers }} as offers
inner join (
    select min(offer_rank) as offer_rank, count(*) as offer_count
    from {{ offers }}
    group by pattern_id
) as firsts on firsts.offer_rank = offers.offer_rank
{% endmacro %}
