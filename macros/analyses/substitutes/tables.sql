{# Input:  the work table `avoiding`.
   Output: its columns, with code and other_code in either order. #}
{% macro both_directions(stage) %}
{% for first, second in (("code", "other_code"), ("other_code", "code")) %}
{{ "union all" if not loop.first }}
select
    pairs.{{ first }} as code,
    pairs.{{ second }} as other_code,
    shared_customer_count, basket_count, expected_basket_count, surprise
from {{ assoc.work_table(stage, "avoiding") }} as pairs
{% endfor %}
{% endmacro %}


{# Petrol is bought on trips of its own, so it avoids everything and replaces nothing. Without
   `within`, an item is left out if it is alone in most of its baskets and avoids over ten others.
   Output: code, item_name.
   Grain:  one row per such item. #}
{% macro solitary_items(stage) %}
{% set lines = stage.opened.lines %}
{% set key = assoc.basket_key(lines) %}
select code, item_name
from {{ assoc.work_table(stage, "items") }} as items
{% if stage.opened.settings.within %}
where 1 = 0
{% else %}
inner join (
    select item, count(*) as alone_count
    from (
        select {{ key }}, min(item) as item
        from {{ lines.relation }} as usable
        group by {{ key }}
        having min(usable.item) = max(usable.item)
    ) as alone
    inner join {{ assoc.work_table(stage, "baskets") }} as baskets
        on {{ assoc.same_basket(lines, "baskets", "alone") }}
    group by item
) as counts on counts.item = items.item
where 2 * alone_count > basket_count and code in (
    select code from ({{ assoc.both_directions(stage) }}) as pairs
    group by code
    having count(*) > 10
)
{% endif %}
{% endmacro %}


{# Output: the substitutes table.
   Grain:  one row per item and substitute. #}
{% macro substitute_table(stage) %}
{% set items, solitary = assoc.work_table(stage, "items"), assoc.work_table(stage, "solitary") %}
select
    one.item,
    other.item as substitute,
    cast(row_number() over (partition by one.code order by surprise, other.code) as integer)
        as rank,
    shared_customer_count,
    pairs.basket_count,
    expected_basket_count,
    surprise,
    {% if assoc.has_names(stage.opened.settings) %}
    one.item_label,
    other.item_label as substitute_label,
    {% endif %}
    {{ assoc.substitute_text() }} as substitute_text
from ({{ assoc.both_directions(stage) }}) as pairs
inner join {{ items }} as one on one.code = pairs.code
inner join {{ items }} as other on other.code = pairs.other_code
where one.code not in (select code from {{ solitary }} as solitary)
    and other.code not in (select code from {{ solitary }} as solitary)
{% endmacro %}


{% macro substitute_text() -%}
    {{ assoc.count_text("shared_customer_count") }}
    || case when shared_customer_count = 1 then ' customer buys ' else ' customers buy ' end
    || 'both ' || one.item_name || ' and ' || other.item_name || ', but '
    || case
        when pairs.basket_count = 0 then 'never'
        when pairs.basket_count = 1 then 'only once'
        else 'only ' || {{ assoc.count_text("pairs.basket_count") }} || ' times'
    end
    || ' together; chance would give ' || {{ assoc.rounded_text("expected_basket_count") }} || '.'
{%- endmacro %}


{# Output: what was read, the settings, the pairs tested and found, and advice.
   Grain:  one row. #}
{% macro substitute_summary(stage, solitary) %}
{% set totals, opened = stage.totals, stage.opened %}
{% set lines = dict(opened.lines, basket_count=totals.basket_count) %}
select
    {{ assoc.source_record(dict(opened, lines=lines)) }},
    {{ assoc.setting_cells(dict(opened.settings, min_count=stage.min_count), ["itemsets"]) }},
    {{ assoc.count_literal(totals.anonymous_count) }} as baskets_without_customer,
    {{ assoc.count_literal(totals.customer_count) }} as total_customer_count,
    {{ assoc.count_literal(stage.tested_count) }} as tested_pair_count,
    {{ assoc.text_literal(solitary) }} as solitary_items,
    {{ assoc.int_divide("count(*)", 2) }} as pair_count,
    case when count(*) = 0 then {{ assoc.text_literal(
        "No customer has two baskets, so none can be seen to switch: check `customer`."
        if totals.customer_count == totals.basket_count
        else "No two items avoid each other beyond chance."
    ) }} end as advice,
    {{ assoc.output_cell(stage.output) }}
from {{ assoc.work_table(stage, "substitutes") }} as substitutes
{% endmacro %}


{# The sentences to read first: each item's first substitute, with each pair once.
   Output: substitutes.
   Grain:  one row per pair, clearest first, at most `count` of them. #}
{% macro leading_substitutes(substitutes, count) %}
select substitute_text as substitutes
from (
    select
        firsts.*,
        row_number() over (
            partition by least(item, substitute), greatest(item, substitute) order by item
        ) as direction
    from {{ substitutes }} as firsts
    where rank = 1
) as numbered
where direction = 1
order by surprise, item
limit {{ count }}
{% endmacro %}
