{# Pick the best offers for each basket.
   Result: {picks, lines}: a relation of (the basket key, offer_rank, rank), and the lines with
           their basket_count. #}
{% macro picks_stage() %}
    {{ return({
        "start": assoc.index_antecedents,
        "arguments": {
            "lines": "The lines of the baskets.",
            "offers": "The result of offers_stage.",
            "segments": "The segments of the rules, as index_stage takes them.",
            "settings": "top, and by if the rules have segments.",
        },
        "state": {"index": "The result of index_stage."},
    }) }}
{% endmacro %}


{% macro index_antecedents(stage) %}
    {% set watched = [] %}
    {% for offers in [stage.offers.table, stage.offers.popular] if offers %}
        {% do watched.append(
            "select " ~ assoc.segment_of(stage.settings, "offered") ~ " item from " ~ offers
            ~ " as offered"
        ) %}
    {% endfor %}
    {{ return(assoc.call_stage(assoc.index_stage, {
        "lines": stage.lines,
        "patterns": stage.offers.antecedents,
        "segments": stage.segments,
        "watched": watched | join(" union distinct "),
        "marks_all": stage.offers.popular is not none,
    }, assoc.match_antecedents)) }}
{% endmacro %}


{% macro match_antecedents(stage, index) %}
    {% do stage.update({"index": index}) %}
    {% set steps = assoc.create_steps(stage, "offers", assoc.coded_offers(stage)) %}
    {% if stage.offers.popular %}
        {% do steps.extend(assoc.create_steps(stage, "popular", assoc.coded_popular(stage))) %}
    {% endif %}
    {{ return(assoc.call_stage(assoc.walk_stage, {
        "index": index,
        "outputs": {"picks": assoc.picks_in_batch},
        "context": {
            "offers": assoc.work_table(stage, "offers"),
            "popular": stage.offers.popular and assoc.work_table(stage, "popular"),
            "settings": stage.settings,
        },
    }, assoc.finish_picks, steps)) }}
{% endmacro %}


{% macro finish_picks(stage, matched) %}
    {{ return(assoc.finish_with(
        {"picks": assoc.per_basket(stage.index, matched.picks), "lines": stage.index.lines}
    )) }}
{% endmacro %}


{# An offer is never a basket's best if the antecedent less one item makes a better one, so leave
   it out. On dense data that is most of them.
   Output: pattern_id, code, offer_rank.
   Grain:  one row per offer that can be best. #}
{% macro coded_offers(stage) %}
{% set known = stage.index.known_items %}
with coded as (
    select offers.pattern_id, known.code, min(offers.offer_rank) as offer_rank
    from {{ stage.offers.table }} as offers
    inner join {{ known }} as known
        on known.rule_item = offers.item {{ assoc.and_segment(stage.settings, "known", "offers") }}
    group by offers.pattern_id, known.code
),
parents as (
    select
        members.pattern_id,
        {{ assoc.bit_xor("members.pattern_id", "known.item_id") }} as parent_id
    from ({{ assoc.pattern_members(stage.offers.antecedents, stage.settings) }}) as members
    inner join {{ known }} as known
        on known.rule_item = members.item
            {{ assoc.and_segment(stage.settings, "known", "members") }}
)
select coded.pattern_id, coded.code, coded.offer_rank
from coded
inner join parents on parents.pattern_id = coded.pattern_id
left join coded as general on general.pattern_id = parents.parent_id and general.code = coded.code
group by coded.pattern_id, coded.code, coded.offer_rank
having min(coalesce(general.offer_rank, coded.offer_rank)) >= coded.offer_rank
{% endmacro %}


{# A basket needs as many popular items as it has and can be offered, and no more. Rounding that up
   to a power of two makes it a key to join on. #}
{% macro list_length(needed) -%}
    case
        {% for power in range(3, 13) %}
        when {{ needed }} <= {{ 2 ** power }} then {{ 2 ** power }}
        {% endfor %}
        else {{ 2 ** 30 }}
    end
{%- endmacro %}


{# Output: segment_id if any, list_length, code, offer_rank.
   Grain:  one row per length and popular item within it. #}
{% macro coded_popular(stage) %}
select
    {{ assoc.segment_of(stage.settings, "popular") }} lengths.list_length, known.code, offer_rank
from {{ stage.offers.popular }} as popular
inner join {{ stage.index.known_items }} as known
    on known.rule_item = popular.item {{ assoc.and_segment(stage.settings, "known", "popular") }}
cross join (
    {% for power in range(3, 14) %}
    {{ "union all" if not loop.first }} select {{ assoc.list_length(2 ** power) }} as list_length
    {% endfor %}
) as lengths
where popular.place <= lengths.list_length
{% endmacro %}


{# Output: best_offers for the groups of a batch. #}
{% macro picks_in_batch(batch, context) %}
{% set held, key = batch.held, assoc.group_key(batch.index) %}
{% set candidates %}
    select {{ assoc.group_key(batch.index, "matches.") }}, offers.code, offers.offer_rank
    from {{ batch.matches }} as matches
    inner join {{ context.offers }} as offers
        on offers.pattern_id = matches.pattern_id
    union all
    select {{ key }}, code, 0 from {{ held }}
    {% if context.popular %}
    union all
    select {{ assoc.group_key(batch.index, "basket_groups.") }}, popular.code, popular.offer_rank
    from (
        select
            {{ key }},
            {{ assoc.list_length("count(*) + " ~ context.settings.top) }} as list_length
        from {{ held }}
        group by {{ key }}
    ) as basket_groups
    inner join {{ context.popular }} as popular
        on popular.list_length = basket_groups.list_length
        {{ assoc.and_segment(context.settings, "popular", "basket_groups") }}
    {% endif %}
{% endset %}
{{ assoc.best_offers(candidates, key, context.settings.top) }}
{% endmacro %}
