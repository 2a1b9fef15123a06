{# Recommend without rules: the bestsellers of all the mined baskets, those of the latest ones, and
   what the customer has bought before. Each is a list, of which a basket gets the first items that
   it lacks.
   Result: a query of (the basket key, item, rank) for each method that applies, by its name. #}
{% macro baselines_stage() %}
    {{ return({
        "start": assoc.find_baseline_customers,
        "arguments": {
            "parts": "The result of evaluation_parts_stage.",
            "shown": "The lines of the tested baskets, less the hidden items.",
            "counts": "A table of (item, basket_count) in the mined part.",
            "top": "The most items to offer.",
        },
    }) }}
{% endmacro %}


{% macro find_baseline_customers(stage) %}
    {% if not stage.shown.customers %}
        {{ return(assoc.offer_lists(stage, none)) }}
    {% endif %}
    {{ return(assoc.call_stage(assoc.owners_stage, {"lines": stage.shown}, assoc.offer_lists)) }}
{% endmacro %}


{% macro offer_lists(stage, owners) %}
    {% set mined, split = stage.parts.mined, stage.parts.split %}
    {% set lists = {"popular": "select * from " ~ stage.counts} %}
    {% if split %}
        {% do lists.update({"recent bestsellers": assoc.counts_in(mined, split.recent)}) %}
    {% endif %}
    {% if owners %}
        {% do lists.update({"own earlier purchases": assoc.own_counts(mined, owners.table)}) %}
    {% endif %}

    {% set steps = assoc.create_steps(stage, "baskets", assoc.list_needs(stage, owners)) %}
    {% set offers = {} %}
    {% for name, counts in lists.items() %}
        {% set list, picks = "list_" ~ loop.index, "picks_" ~ loop.index %}
        {% set customer = assoc.customer_key(mined).split(", ") if owners and loop.last else [] %}
        {% do steps.extend(
            assoc.create_steps(stage, list, assoc.ranked_list(stage, counts, customer))
            + assoc.create_steps(stage, picks, assoc.first_lacking(stage, list, customer))
        ) %}
        {% do offers.update({name: "select * from " ~ assoc.work_table(stage, picks)}) %}
    {% endfor %}
    {{ return(assoc.finish_with(offers, steps)) }}
{% endmacro %}


{# Input:  lines, and a query for the keys of some of their baskets.
   Output: item, basket_count. #}
{% macro counts_in(lines, keys) %}
select item, count(*) as basket_count
from ({{ assoc.basket_items(lines) }}) as bought
inner join ({{ keys }}) as kept on {{ assoc.same_basket(lines, "kept", "bought") }}
group by item
{% endmacro %}


{# Output: the customer key, item, basket_count.
   Grain:  one row per customer and item that they have bought. #}
{% macro own_counts(lines, owners) %}
select {{ assoc.customer_key(lines) }}, item, count(*) as basket_count
from ({{ assoc.basket_items(lines) }}) as bought
inner join {{ owners }} as owners on {{ assoc.same_basket(lines, "owners", "bought") }}
where customer_1 is not null
group by {{ assoc.customer_key(lines) }}, item
{% endmacro %}


{# A basket needs as many items of a list as it has and can be offered, and no more.
   Output: the basket key, the customer key if any, needed.
   Grain:  one row per tested basket. #}
{% macro list_needs(stage, owners) %}
{% set key = assoc.basket_key(stage.shown) %}
select sizes.*{{ ", " ~ assoc.customer_key(stage.shown) if owners }}
from (
    select {{ key }}, count(*) + {{ stage.top }} as needed
    from {{ stage.shown.relation }} as shown
    group by {{ key }}
) as sizes
{% if owners %}
inner join {{ owners.table }} as owners on {{ assoc.same_basket(stage.shown, "owners", "sizes") }}
{% endif %}
{% endmacro %}


{# Among items with equal counts, the one that is commoner in all mined baskets comes first.
   Output: the `customer` columns, item, place (from 1).
   Grain:  one row per item of a list, as far as any basket needs it. #}
{% macro ranked_list(stage, counts, customer) %}
select * from (
    select
        {% for name in customer %}{{ name }},{% endfor %}
        counts.item,
        row_number() over (
            {{ "partition by " ~ customer | join(", ") if customer }}
            order by counts.basket_count desc, overall.basket_count desc, counts.item
        ) as place
    from ({{ counts }}) as counts
    inner join {{ stage.counts }} as overall on overall.item = counts.item
) as ranked
where place <= (select max(needed) from {{ assoc.work_table(stage, "baskets") }} as baskets)
{% endmacro %}


{# Output: the basket key, item, rank.
   Grain:  one row per tested basket and item offered. #}
{% macro first_lacking(stage, list, customer) %}
{% set key = assoc.basket_key(stage.shown, "baskets.") %}
select * from (
    select
        {{ key }},
        listed.item,
        row_number() over (partition by {{ key }} order by listed.place) as rank
    from {{ assoc.work_table(stage, "baskets") }} as baskets
    inner join {{ assoc.work_table(stage, list) }} as listed
        on listed.place <= baskets.needed
        {% for name in customer %} and listed.{{ name }} = baskets.{{ name }}{% endfor %}
    left join {{ stage.shown.relation }} as shown
        on {{ assoc.same_basket(stage.shown, "shown", "baskets") }} and shown.item = listed.item
    where shown.item is null
) as ranked
where rank <= {{ stage.top }}
{% endmacro %}
