{# A customer with n baskets, of which nA and nB hold two items, would by chance have both in
   nA nB / n of them. Each macro here gives the work table of substitutes_stage that it names. #}

{# Table:  coded.
   Output: item, code, item_group (a number), item_label, item_name.
   Grain:  one row per item that can be frequent, and with `within` has a group. #}
{% macro grouped_items(stage) %}
{% set lines, settings = stage.opened.lines, stage.opened.settings %}
{% set text = assoc.as_text("counts.item") %}
select
    counts.item,
    cast(row_number() over (order by counts.item) as integer) as code,
    cast({{ "dense_rank() over (order by item_group)" if settings.within else 0 }} as integer)
        as item_group,
    {{ "item_label" if lines.products else text }} as item_label,
    {{ "item_name" if lines.products else text }} as item_name
from {{ lines.item_counts }} as counts
{% if lines.products %}
inner join {{ lines.products.catalog }} as products on products.item = counts.item
{% endif %}
where counts.line_count >= {{ stage.min_count }}
    {{ "and item_group is not null" if settings.within }}
{% endmacro %}


{# Table:  purchases.
   Output: customer, visit, item_group, code.
   Grain:  one row per basket that has a customer, and coded item in it. #}
{% macro purchases(stage) %}
{% set lines = stage.opened.lines %}
select distinct customer, visit, item_group, code
from {{ lines.relation }} as usable
inner join {{ assoc.work_table(stage, "coded") }} as coded on coded.item = usable.item
inner join {{ assoc.work_table(stage, "baskets") }} as baskets
    on {{ assoc.same_basket(lines, "baskets", "usable") }}
{% endmacro %}


{# Table:  items.
   Output: the columns of coded, basket_count.
   Grain:  one row per item that reaches the count so far. #}
{% macro purchased_items(stage) %}
select coded.*, counts.basket_count
from {{ assoc.work_table(stage, "coded") }} as coded
inner join (
    select code, count(*) as basket_count from {{ assoc.work_table(stage, "purchases") }}
    group by code
) as counts on counts.code = coded.code
where counts.basket_count >= {{ stage.min_count }}
{% endmacro %}


{# Table:  habits.
   Output: customer, item_group, code, item_baskets (of all customers), own_baskets (those of this
           one with the item), visits (all of this one's).
   Grain:  one row per customer and item that they buy. #}
{% macro habits(stage) %}
select own.customer, item_group, own.code, items.basket_count as item_baskets, own_baskets, visits
from (
    select customer, code, count(*) as own_baskets
    from {{ assoc.work_table(stage, "purchases") }}
    group by customer, code
) as own
inner join {{ assoc.work_table(stage, "items") }} as items on items.code = own.code
inner join (
    select customer, count(*) as visits from {{ assoc.work_table(stage, "baskets") }}
    group by customer
) as customers on customers.customer = own.customer
{% endmacro %}


{# A customer's item pairs with each of their commoner items in its group.
   Output: basket_count, pair_count: the pairs whose rarer item is in that many baskets.
   Grain:  one row per such count, highest first. #}
{% macro pair_work(stage) %}
select item_baskets as basket_count, sum(place - 1) as pair_count
from (
    select
        item_baskets,
        row_number() over (partition by customer, item_group order by item_baskets desc) as place
    from {{ assoc.work_table(stage, "habits") }}
) as placed
group by item_baskets
order by item_baskets desc
{% endmacro %}


{# Output: pair_count, the pairs that could be substitutes.
   Grain:  one row. #}
{% macro tested_pair_count(stage) %}
select sum({{ assoc.int_divide("item_count * (item_count - 1)", 2) }}) as pair_count
from (
    select count(*) as item_count
    from {{ assoc.work_table(stage, "items") }}
    where basket_count >= {{ stage.min_count }}
    group by item_group
) as item_groups
{% endmacro %}


{% macro substitute_threshold(stage) -%}
    ln({{ assoc.double_literal([stage.tested_count, 1] | max / assoc.finding_alpha()) }})
{%- endmacro %}


{# The terms are added as whole numbers, so that the order of the rows cannot change the last digit.
   A pair that never meets has a surprise of minus its expected count, and no other has less.
   Table:  expected.
   Output: code, other_code (the higher), shared_customer_count, expected_basket_count.
   Grain:  one row per pair that is expected often enough to stand out. #}
{% macro expected_meetings(stage) %}
{% set habits = "(select * from " ~ assoc.work_table(stage, "habits") ~ " where item_baskets >= "
    ~ stage.min_count ~ ")" %}
{% set both = assoc.product("one.own_baskets * other.own_baskets", 2 ** 30) %}
{% set term = both ~ " / one.visits" %}
select * from (
    select
        one.code,
        other.code as other_code,
        count(*) as shared_customer_count,
        {{ assoc.ratio("sum(cast(floor(" ~ term ~ " + 0.5) as bigint))", 2 ** 30) }}
            as expected_basket_count
    from {{ habits }} as one
    inner join {{ habits }} as other
        on other.customer = one.customer
        and other.item_group = one.item_group
        and other.code > one.code
    group by one.code, other.code
) as pairs
where expected_basket_count >= {{ assoc.substitute_threshold(stage) }}
{% endmacro %}


{# Table:  avoiding.
   Output: the columns of expected, basket_count, surprise.
   Grain:  one row per pair that meets so rarely that it stands out. #}
{% macro avoiding_pairs(stage) %}
{% set expected = assoc.work_table(stage, "expected") %}
{% set count = "coalesce(met.basket_count, 0)" %}
{% set surprise = assoc.surprise(count, "expected_basket_count") %}
select expected.*, {{ count }} as basket_count, {{ surprise }} as surprise
from {{ expected }} as expected
left join (
    select one.code, other.code as other_code, count(*) as basket_count
    from {{ assoc.purchases_of(stage, "select code from " ~ expected) }} as one
    inner join {{ assoc.purchases_of(stage, "select other_code from " ~ expected) }} as other
        on other.visit = one.visit and other.item_group = one.item_group and other.code > one.code
    group by one.code, other.code
) as met on met.code = expected.code and met.other_code = expected.other_code
where {{ surprise }} <= -{{ assoc.substitute_threshold(stage) }}
{% endmacro %}


{% macro purchases_of(stage, codes) -%}
    (select * from {{ assoc.work_table(stage, "purchases") }} where code in ({{ codes }}))
{%- endmacro %}
