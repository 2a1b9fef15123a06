{# One cart at a time. Its few items are constants, so one short query answers it. #}

{# Store what cart_recommendations reads. Result: none. #}
{% macro prepare_carts(run, answers) %}
    {{ return(assoc.call_phase(run, assoc.adopt_stored, assoc.store_cart_offers)) }}
{% endmacro %}


{% macro store_cart_offers(run, answers) %}
    {% set problem = assoc.popular_problem(run) or (run.settings.by
        and "These rules are by segment, which a cart lacks; recommend for a source that has "
        ~ run.settings.by | join(" and ") ~ ".") %}
    {% if problem %}
        {{ return(assoc.refuse(problem)) }}
    {% endif %}
    {{ return(assoc.finish_with(run, none,
        assoc.stored_offer_steps(run)
        + assoc.create_steps(run, "cart_items", assoc.cart_items(run))
        + assoc.create_steps(run, "members", assoc.led_members(run))
    )) }}
{% endmacro %}


{# Output: item, item_text, code, which is lowest for the item that is in the fewest antecedents.
   Grain:  one row per item of any antecedent. #}
{% macro cart_items(run) %}
select
    item,
    {{ assoc.bytewise(assoc.as_text("item")) }} as item_text,
    cast(row_number() over (order by count(*), item) as integer) as code
from ({{ assoc.pattern_members(run, run.antecedents) }}) as members
group by item
{% endmacro %}


{# A cart need only look at the antecedents whose rarest item it has.
   Output: pattern_id, rarest_code, item_text.
   Grain:  one row per antecedent and item. #}
{% macro led_members(run) %}
select pattern_id, min(code) over (partition by pattern_id) as rarest_code, item_text
from ({{ assoc.pattern_members(run, run.antecedents) }}) as members
inner join {{ assoc.work_table(run, "cart_items") }} as items on items.item = members.item
order by rarest_code
{% endmacro %}


{% macro look_up_cart(run, answers) %}
    {% set known %}
    select count(*) as item_count, count(case when {{ assoc.is_in_cart("item", run.settings) }}
        then 1 end) as found_count
    from (
        select item from {{ assoc.work_table(run, "cart_items") }}
        union all
        select item from {{ run.offers }}
    ) as ruled
    {% endset %}
    {{ return(assoc.continue_with(assoc.finish_cart, [assoc.read_step("known", known)])) }}
{% endmacro %}


{% macro finish_cart(run, answers) %}
    {% set picks, known = assoc.cart_recommendations(run, run.settings), answers.known[0] %}
    {% set advice = "No rule has an item of the cart; check the spelling, and give each item its"
        ~ " own `cart`." if run.settings.cart and known.item_count and not known.found_count
        else none %}
    {{ return(assoc.finish_with(run, {
        "recommendations": picks,
        "run": assoc.recommendation_summary(run, assoc.version_cell(), "(" ~ picks ~ ")", advice),
    })) }}
{% endmacro %}


{% macro is_in_cart(item, settings) %}
    {{ return(assoc.is_one_of(item, settings.cart) if settings.cart else "false") }}
{% endmacro %}


{# Output: a recommendations table without a basket key.
   Grain:  one row per item that is offered for settings.cart. #}
{% macro cart_recommendations(run, settings) %}
{% set in_cart = assoc.is_in_cart("item", settings) %}
{% set text_in_cart = assoc.is_in_cart("item_text", settings) %}
{% set candidates %}
    select 0 as cart, item as code, case when {{ in_cart }} then 0 else offer_rank end as offer_rank
    from {{ run.offers }}
    where pattern_id in (
        select pattern_id
        from {{ assoc.work_table(run, "members") }}
        where rarest_code in (
            select code from {{ assoc.work_table(run, "cart_items") }} where {{ text_in_cart }}
        )
        group by pattern_id
        having count(case when {{ text_in_cart }} then 1 end) = count(*)
    )
    {% if run.popular %}
    union all
    select 0, item, offer_rank from {{ run.popular }} where not {{ in_cart }}
    {% endif %}
{% endset %}
select {{ assoc.described_picks(
    run, "(" ~ assoc.best_offers(candidates, "cart", settings.top) ~ ")"
) }}
{% endmacro %}
