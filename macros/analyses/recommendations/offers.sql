{# An offer is an item, and the rule that offers it to the baskets that hold its antecedent. All
   offers stand in one order, so that a basket's best are simply its lowest numbers. #}

{# The order of a rule's merit, with the ties broken. #}
{% macro offer_order(rank_by) %}
    {% set measures = [rank_by, "confidence", "lift", "support"] | unique | join(" desc, ") %}
    {{ return(measures ~ " desc, antecedent_size, consequent_size, rule_id") }}
{% endmacro %}


{# An itemset's id, which recurs across segments, as an id that does not. #}
{% macro pattern_id(settings, itemset_id) -%}
    {{ assoc.bit_xor(itemset_id, "segment_id") if settings.get("by") else itemset_id }}
{%- endmacro %}


{# Output: segment_id if any, pattern_id, antecedent, antecedent_size, reach (the share of baskets
           that hold it), item, offer_rank (from 1), rule_id, rule_text, confidence, lift.
   Grain:  one row per rule and item of its consequent. #}
{% macro rule_offers(rules, settings) %}
select
    {{ assoc.segment_of(settings, "offers") }}
    {{ assoc.pattern_id(settings, "antecedent_id") }} as pattern_id,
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
    "antecedent_basket_count", "total_basket_count", "support", "confidence", "lift", "leverage",
], "consequent", "item") }}) as offers
{% endmacro %}


{# Output: segment_id if any, item, basket_count.
   Grain:  one row per frequent item, and segment. #}
{% macro frequent_singles(itemsets, settings) %}
select
    {{ assoc.segment_of(settings, "singles") }}
    {{ assoc.element_at("items", 1) }} as item,
    basket_count
from {{ itemsets }} as singles
where set_size = 1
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


{# Input:  a query of (the holder, code, offer_rank), in which rank 0 says that the holder has the
           item already.
   Output: the holder, offer_rank, rank.
   Grain:  one row per holder and item among its best `top`. #}
{% macro best_offers(candidates, holder, top) %}
select * from (
    select
        {{ holder }},
        offer_rank,
        row_number() over (partition by {{ holder }} order by offer_rank) as rank
    from (
        select {{ holder }}, min(offer_rank) as offer_rank
        from ({{ candidates }}) as candidates
        group by {{ holder }}, code
        having min(offer_rank) > 0
    ) as per_item
) as ranked
where rank <= {{ top }}
{% endmacro %}


{# The end of a query for recommendations, after the columns of the basket key.
   Input: a relation of best_offers, which is then named picks, and run.offers and run.popular. #}
{% macro described_picks(run, picks) %}
    {{ "coalesce(offers.item, popular.item)" if run.popular else "offers.item" }} as item,
    cast(picks.rank as integer) as rank,
    offers.rule_id,
    offers.rule_text,
    offers.confidence,
    offers.lift
    {{ ", offers.rule_id is null as is_popular" if run.popular }}
from {{ picks }} as picks
{{ "left" if run.popular else "inner" }} join {{ run.offers }} as offers
    on offers.offer_rank = picks.offer_rank
{% if run.popular %}
left join {{ run.popular }} as popular on popular.offer_rank = picks.offer_rank
{% endif %}
{% endmacro %}


{% macro recommendation_names() %}
    {{ return(["item", "rank", "rule_id", "rule_text", "confidence", "lift", "is_popular"]) }}
{% endmacro %}


{# Steps that store run.offers, their run.antecedents as patterns (see matching/phases.sql), and
   run.popular if there is a query for the counts of popular items. #}
{% macro offer_steps(run, rules, popular_counts) %}
    {% set offers = assoc.kept_table(run, "offers", assoc.rule_offers(rules, run.settings)) %}
    {% set antecedents = assoc.kept_table(run, "antecedents", assoc.antecedents_of(
        offers.table, run.settings
    )) %}
    {% set popular = assoc.kept_table(
        run, "popular", assoc.popular_offers(popular_counts, run.settings)
    ) if popular_counts else {"table": none, "steps": []} %}
    {% do run.update({
        "offers": offers.table, "antecedents": antecedents.table, "popular": popular.table
    }) %}
    {{ return(offers.steps + antecedents.steps + popular.steps) }}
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
