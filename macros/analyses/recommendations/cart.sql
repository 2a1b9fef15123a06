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
    {% set stored = assoc.work_table(run, "stored_items") %}
    {{ return(assoc.continue_with(assoc.note_stored_spellings,
        assoc.stored_offer_steps(run)
        + assoc.create_steps(run, "cart_items", assoc.cart_items(run))
        + assoc.create_steps(run, "members", assoc.led_members(run))
        + assoc.create_steps(run, "stored_items", assoc.stored_spellings(run))
        + [assoc.read_step("unusual",
            "select rule_item, plain_item from " ~ stored
            ~ " where rule_item <> " ~ assoc.plain_spelling("rule_item")
        )]
    )) }}
{% endmacro %}


{# It leaves run.stored_spellings: for a text in a cart, the stored items that it means, if any of
   them is not spelled plainly. #}
{% macro note_stored_spellings(run, answers) %}
    {% set spellings = {} %}
    {% for row in answers.unusual %}
        {% for text in (row.rule_item, row.plain_item) %}
            {% do spellings.update({text: spellings.get(text, []) + [row.rule_item]}) %}
        {% endfor %}
    {% endfor %}
    {% do run.update({"stored_spellings": spellings}) %}
    {{ return(assoc.finish_with(run, none)) }}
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
    select
        count(*) as stored_count,
        count(case when {{ assoc.is_in_cart(run, "rule_item", run.settings) }} then 1 end)
            as shared_count,
        min(rule_item) as stored_item
    from {{ assoc.work_table(run, "stored_items") }}
    {% endset %}
    {{ return(assoc.continue_with(assoc.finish_cart, [assoc.read_step("known", known)])) }}
{% endmacro %}


{% macro finish_cart(run, answers) %}
    {% set picks, cart = assoc.cart_recommendations(run, run.settings), run.settings.cart %}
    {% set advice = assoc.mismatch_advice(
        dict(answers.known[0], given_count=cart | length, given_item=cart[0]),
        "cart", "give each item its own `cart`"
    ) if cart else none %}
    {{ return(assoc.finish_with(run, {
        "recommendations": picks,
        "run": assoc.recommendation_summary(run, assoc.version_cell(), "(" ~ picks ~ ")", advice),
    })) }}
{% endmacro %}


{% macro is_in_cart(run, item, settings) %}
    {% set texts = [] %}
    {% for text in settings.cart %}
        {% set name = text if text in run.stored_spellings else assoc.plain_name(text) %}
        {% do texts.extend([name] + run.stored_spellings.get(name, [])) %}
    {% endfor %}
    {{ return(assoc.is_one_of(item, texts) if texts else "false") }}
{% endmacro %}


{# Output: a recommendations table without a basket key.
   Grain:  one row per item that is offered for settings.cart. #}
{% macro cart_recommendations(run, settings) %}
{% set in_cart = assoc.is_in_cart(run, "item", settings) %}
{% set text_in_cart = assoc.is_in_cart(run, "item_text", settings) %}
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
