{# Rows of an also_bought table for people to read: those of the items that were asked for, or else
   the ten best pairs.
   Input:  the table, the names of its columns, and the row of its summary.
   Output: its segment columns, companion.
   Grain:  one row per sentence. #}
{% macro leading_companions(companions, columns, summary) %}
{% set names = columns | map("lower") | list %}
{% set by = columns[:names.index("segment_id")] if "segment_id" in names else [] %}
select
    {% for name in by %}{{ assoc.quote_name(name) }},{% endfor %}
    {{ assoc.companion_text(names) }} as companion
{% if summary.for_item %}
from {{ companions }} as companions
order by {{ "segment_id," if by }} item, rank
limit 100
{% else %}
from (
    select
        companions.*,
        row_number() over (
            partition by least(item, also_bought), greatest(item, also_bought)
            order by confidence desc, rule_id
        ) as direction
    from {{ companions }} as companions
    where rank = 1 {{ "and via is null" if "via" in names }}
) as firsts
where direction = 1
order by {{ "surprise" if summary.rank_by == "surprise" else "basket_count" }} desc, rule_id
limit 10
{% endif %}
{% endmacro %}


{% macro companion_text(columns) -%}
    {% set ending = "_label" if "item_label" in columns else "" %}
    'With ' || {{ assoc.as_text("item" ~ ending) }}
    || ', show ' || {{ assoc.as_text("also_bought" ~ ending) }}
    || ': it is in ' || {{ assoc.share_text("confidence") }} || ' of '
    || {{ "coalesce('the baskets with any ' || via_label, 'its baskets')" if "via" in columns
        else "'its baskets'" }}
    || ' (' || {{ assoc.count_text("basket_count") }} || ')'
    {% if "adjusted_lift" in columns %}
    || coalesce(', ' || {{ assoc.rounded_text("adjusted_lift") }} || ' times chance', '')
    {% endif %}
    || '.'
{%- endmacro %}
