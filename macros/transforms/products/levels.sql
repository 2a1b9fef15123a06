{# A placement puts an item of the source at one level, where it has another item's name. #}

{# Output: source_item, line_count, item_text, is_listed, and the columns of the listing.
   Grain:  one row per item of the source. #}
{% macro sold_products(lines, listing) %}
{% set text = assoc.bytewise(assoc.as_text("sold.item")) %}
select
    sold.item as source_item,
    sold.line_count,
    {{ text }} as item_text,
    listing.product_key is not null as is_listed,
    listing.*
from {{ lines.item_counts }} as sold
left join {{ listing.table }} as listing on listing.product_key = {{ text }}
where sold.line_count > 0
{% endmacro %}


{# True for a row of sold_products that has no place at any level. #}
{% macro is_unplaced(listing) -%}
    ({{ assoc.numbered("level_# is null", listing.levels | length, " and ") or "not is_listed" }})
{%- endmacro %}


{# An item that has no place keeps its key. So does one that is to be excluded, which would
   otherwise count towards its category.
   Output: source_item, line_count, product_group, item, item_label, qualifier (what tells the item
           from others with that label), level_number (from 1).
   Grain:  one row per placement. #}
{% macro placements(sold, listing, settings) %}
{% set levels, excluded = listing.levels, settings.get("exclude_item") %}
{% set keeps_key = assoc.is_unplaced(listing)
    ~ (" or " ~ assoc.is_one_of("item_text", excluded) if excluded else "") %}
{% set item_level = levels | selectattr("is_item") | list %}
select
    source_item,
    line_count,
    product_group,
    {{ assoc.kept_key(sold, listing) if levels else "source_item" }} as item,
    coalesce(product_label, item_text) as item_label,
    item_text as qualifier,
    {{ levels.index(item_level[0]) + 1 if item_level else 1 }} as level_number
from {{ sold }} as sold
{{ "where " ~ keeps_key if levels and not item_level }}
{% for level in levels %}
{% if not level.is_item %}
union all
select
    source_item,
    line_count,
    product_group,
    {{ assoc.quote_text(level.name ~ "=") ~ " ||" if levels | length > 1 }} level_{{ loop.index }},
    level_{{ loop.index }},
    {{ assoc.text_literal(level.name) }},
    {{ loop.index }}
from {{ sold }} as sold
where level_{{ loop.index }} is not null and not ({{ keeps_key }})
{% endif %}
{% endfor %}
{% endmacro %}


{# With one level, items have its plain values. Product 5 must then not pass for category 5. #}
{% macro kept_key(sold, listing) -%}
    {% if listing.levels | length == 1 and not listing.levels[0].is_item %}
    case
        when item_text in (select level_1 from {{ sold }} as others where level_1 is not null)
            then {{ assoc.quote_text(listing.columns.product_key ~ "=") }} || item_text
        else item_text
    end
    {% else %}item_text{% endif %}
{%- endmacro %}


{# A category whose products lie in several groups belongs to the one with most of its lines.
   Output: item, item_label, item_name, item_group, line_count.
   Grain:  one row per item. #}
{% macro item_catalog(placements) %}
select
    item,
    item_label,
    case
        when count(*) over (partition by item_label) = 1 then item_label
        else item_label || ' (' || qualifier || ')'
    end as item_name,
    product_group as item_group,
    cast(all_lines as bigint) as line_count
from (
    select
        item,
        item_label,
        qualifier,
        product_group,
        sum(sum(line_count)) over (partition by item) as all_lines,
        row_number() over (
            partition by item
            order by case when product_group is null then 1 else 0 end, sum(line_count) desc,
                product_group
        ) as place
    from {{ placements }} as placements
    group by item, item_label, qualifier, product_group
) as item_groups
where place = 1
{% endmacro %}


{# One item is an ancestor of another if it is of a later level, and some product has both.
   Output: the item_ancestors table.
   Grain:  one row per item and ancestor, and one in which the item is its own. #}
{% macro ancestors_of(placements) %}
select distinct
    finer.item,
    finer.item_label,
    cast(finer.level_number as integer) as level_number,
    coarser.item as ancestor,
    cast(coarser.level_number as integer) as ancestor_level_number
from {{ placements }} as finer
inner join {{ placements }} as coarser
    on coarser.source_item = finer.source_item and coarser.level_number >= finer.level_number
{% endmacro %}
