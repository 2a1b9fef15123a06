{# One cart at a time. Its few items are constants, so one short query answers it, where the walk of
   matching/ would take several statements.
   Result: what that query reads. It is the result of offers_stage, with the tables cart_items,
           members, stored_items and, with `level`, ancestors; and spellings: for a text in a cart,
           the stored items that it means, if any of them is not spelled plainly. #}
{% macro cart_index_stage() %}
    {{ return({
        "start": assoc.offer_to_carts,
        "arguments": {
            "stored": "{rules, itemsets}, the stored tables.",
            "settings": "The result of adoption_stage.",
        },
        "state": {"offers": "The result of offers_stage."},
    }) }}
{% endmacro %}


{% macro offer_to_carts(stage) %}
    {% if stage.settings.by %}
        {{ return(assoc.refuse(
            "These rules are by segment, which a cart lacks; recommend for a source that has "
            ~ stage.settings.by | join(" and ") ~ "."
        )) }}
    {% endif %}
    {{ return(assoc.call_stored_offers(stage.stored, stage.settings, assoc.index_cart_items)) }}
{% endmacro %}


{% macro index_cart_items(stage, offers) %}
    {% do stage.update({"offers": offers}) %}
    {{ return(assoc.continue_with(assoc.finish_cart_index,
        assoc.create_steps(stage, "cart_items", assoc.cart_items(stage))
        + assoc.create_steps(stage, "members", assoc.led_members(stage))
        + assoc.create_steps(stage, "stored_items", assoc.stored_spellings(stage.stored))
        + [assoc.read_step("unusual",
            "select rule_item, plain_item from " ~ assoc.work_table(stage, "stored_items")
            ~ " where rule_item <> " ~ assoc.plain_spelling("rule_item")
        )]
    )) }}
{% endmacro %}


{% macro finish_cart_index(stage, answers) %}
    {% set ancestors = stage.stored.item_ancestors if stage.settings.mined.get("level") else none %}
    {% set index = dict(stage.offers, spellings={}, ancestors=ancestors) %}
    {% for row in answers.unusual %}
        {% for text in (row.rule_item, row.plain_item) %}
            {% do index.spellings.update({text: index.spellings.get(text, []) + [row.rule_item]}) %}
        {% endfor %}
    {% endfor %}
    {% for name in ("cart_items", "members", "stored_items") %}
        {% do index.update({name: assoc.work_table(stage, name)}) %}
    {% endfor %}
    {{ return(assoc.finish_with(index)) }}
{% endmacro %}


{# Output: item, item_text, code, which is lowest for the item that is in the fewest antecedents.
   Grain:  one row per item of any antecedent. #}
{% macro cart_items(stage) %}
select
    item,
    {{ assoc.bytewise(assoc.as_text("item")) }} as item_text,
    cast(row_number() over (order by count(*), item) as integer) as code
from ({{ assoc.pattern_members(stage.offers.antecedents, {}) }}) as members
group by item
{% endmacro %}


{# A cart need only look at the antecedents whose rarest item it has.
   Output: pattern_id, rarest_code, item_text.
   Grain:  one row per antecedent and item. #}
{% macro led_members(stage) %}
select pattern_id, min(code) over (partition by pattern_id) as rarest_code, item_text
from ({{ assoc.pattern_members(stage.offers.antecedents, {}) }}) as members
inner join {{ assoc.work_table(stage, "cart_items") }} as items on items.item = members.item
order by rarest_code
{% endmacro %}


{# A cart that holds a product holds its category too. #}
{% macro is_in_cart(index, item, settings) %}
    {% set texts = [] %}
    {% for text in settings.cart %}
        {% set name = text if text in index.spellings else assoc.plain_name(text) %}
        {% do texts.extend([name] + index.spellings.get(name, [])) %}
    {% endfor %}
    {% if texts and index.ancestors %}
        {{ return(
            "(" ~ item ~ " in (select ancestor from " ~ index.ancestors ~ " as ancestors where "
            ~ assoc.is_one_of("ancestors.item", texts) ~ "))"
        ) }}
    {% endif %}
    {{ return(assoc.is_one_of(item, texts) if texts else "false") }}
{% endmacro %}


{# Output: a recommendations table without a basket key.
   Grain:  one row per item that is offered for settings.cart. #}
{% macro cart_recommendations(index, settings) %}
{% set in_cart = assoc.is_in_cart(index, "item", settings) %}
{% set text_in_cart = assoc.is_in_cart(index, "item_text", settings) %}
{% set candidates %}
    select 0 as cart, item as code, case when {{ in_cart }} then 0 else offer_rank end as offer_rank
    from {{ index.table }}
    where pattern_id in (
        select pattern_id
        from {{ index.members }}
        where rarest_code in (
            select code from {{ index.cart_items }} where {{ text_in_cart }}
        )
        group by pattern_id
        having count(case when {{ text_in_cart }} then 1 end) = count(*)
    )
    {% if index.popular %}
    union all
    select 0, item, offer_rank from {{ index.popular }} where not {{ in_cart }}
    {% endif %}
{% endset %}
select {{ assoc.described_picks(
    index, "(" ~ assoc.best_offers(candidates, "cart", settings.top) ~ ")"
) }}
{% endmacro %}
