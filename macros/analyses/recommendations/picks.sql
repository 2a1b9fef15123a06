{# Pick the best of run.offers and run.popular for each basket of run.lines.
   Result: a relation of (the basket key, offer_rank, rank). #}
{% macro start_picks(run, answers) %}
    {% set watched = [] %}
    {% for offers in [run.offers, run.popular] if offers %}
        {% do watched.append(
            "select " ~ assoc.segment_of(run.settings, "offered") ~ " item from " ~ offers
            ~ " as offered"
        ) %}
    {% endfor %}
    {% do run.update({"matching": {
        "patterns": run.antecedents,
        "watched": watched | join(" union distinct "),
        "marks_all": run.popular is not none,
        "prepare": assoc.coded_offer_steps,
        "outputs": {"picks": assoc.picks_in_batch},
    }}) %}
    {{ return(assoc.call_phase(run, assoc.start_matching, assoc.finish_picks)) }}
{% endmacro %}


{% macro finish_picks(run, answers) %}
    {{ return(assoc.finish_with(run, assoc.per_basket(run, assoc.work_table(run, "picks")))) }}
{% endmacro %}


{% macro coded_offer_steps(run) %}
    {% set steps = assoc.create_steps(run, "coded_offers", assoc.coded_offers(run)) %}
    {% if run.popular %}
        {% do steps.extend(assoc.create_steps(run, "coded_popular", assoc.coded_popular(run))) %}
    {% endif %}
    {{ return(steps) }}
{% endmacro %}


{# An offer is never a basket's best if the antecedent less one item makes a better one, so leave
   it out. On dense data that is most of them.
   Output: pattern_id, code, offer_rank.
   Grain:  one row per offer that can be best. #}
{% macro coded_offers(run) %}
{% set known = assoc.work_table(run, "known_items") %}
with coded as (
    select offers.pattern_id, known.code, min(offers.offer_rank) as offer_rank
    from {{ run.offers }} as offers
    inner join {{ known }} as known
        on known.rule_item = offers.item {{ assoc.and_segment(run.settings, "known", "offers") }}
    group by offers.pattern_id, known.code
),
parents as (
    select
        members.pattern_id,
        {{ assoc.bit_xor("members.pattern_id", "known.item_id") }} as parent_id
    from ({{ assoc.pattern_members(run, run.antecedents) }}) as members
    inner join {{ known }} as known
        on known.rule_item = members.item {{ assoc.and_segment(run.settings, "known", "members") }}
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
{% macro coded_popular(run) %}
select
    {{ assoc.segment_of(run.settings, "popular") }} lengths.list_length, known.code, offer_rank
from {{ run.popular }} as popular
inner join {{ assoc.work_table(run, "known_items") }} as known
    on known.rule_item = popular.item {{ assoc.and_segment(run.settings, "known", "popular") }}
cross join (
    {% for power in range(3, 14) %}
    {{ "union all" if not loop.first }} select {{ assoc.list_length(2 ** power) }} as list_length
    {% endfor %}
) as lengths
where popular.place <= lengths.list_length
{% endmacro %}


{# Output: best_offers for the holders of a batch. #}
{% macro picks_in_batch(run) %}
{% set held, holder = assoc.work_table(run, "held"), assoc.holder_key(run) %}
{% set candidates %}
    select {{ assoc.holder_key(run, "matches.") }}, offers.code, offers.offer_rank
    from {{ assoc.work_table(run, "matches") }} as matches
    inner join {{ assoc.work_table(run, "coded_offers") }} as offers
        on offers.pattern_id = matches.pattern_id
    union all
    select {{ holder }}, code, 0 from {{ held }}
    {% if run.popular %}
    union all
    select {{ assoc.holder_key(run, "holders.") }}, popular.code, popular.offer_rank
    from (
        select
            {{ holder }},
            {{ assoc.list_length("count(*) + " ~ run.settings.top) }} as list_length
        from {{ held }}
        group by {{ holder }}
    ) as holders
    inner join {{ assoc.work_table(run, "coded_popular") }} as popular
        on popular.list_length = holders.list_length
        {{ assoc.and_segment(run.settings, "popular", "holders") }}
    {% endif %}
{% endset %}
{{ assoc.best_offers(candidates, holder, run.settings.top) }}
{% endmacro %}
