{# A broken rule in words: area=416 implies city=Toronto in 98% of rows, and this row has
   city=Montreal. #}

{# An item's column is the one with the longest name that it starts with.
   Output: consequent_id, item (as the source spells it), slot (from 1), place (of its column in
           the source, or null).
   Grain:  one row per consequent and item. #}
{% macro expected_items(stage) %}
{% set stored, lengths = assoc.bytewise(assoc.as_text("item")), [] %}
{% set text = assoc.plain_unicode(
    "coalesce(pairs.item_text, " ~ stored ~ ")" if stage.stored else stored
) %}
{% for column in stage.opened.reading.table.columns %}
    {% do lengths.append((
        column.name | length, assoc.plain_unicode(assoc.quote_text(column.name ~ "=")), loop.index
    )) %}
{% endfor %}
select
    consequent_id,
    {{ text }} as item,
    row_number() over (partition by consequent_id order by {{ text }}) as slot,
    case
        {% for length, start, place in lengths | sort(reverse=true) %}
        when substring({{ text }}, 1, length({{ start }})) = {{ start }} then {{ place }}
        {% endfor %}
    end as place
from ({{ assoc.exploded(
    "(select distinct consequent_id, consequent from " ~ stage.rules ~ " as rules)",
    ["consequent_id"], "consequent", "item"
) }}) as members
{% if stage.stored %}
left join {{ stage.opened.item_pairs }} as pairs on pairs.rule_item = {{ stored }}
{% endif %}
{% endmacro %}


{# Write a share as a percentage, which reads 100% only if the share is exactly 1. #}
{% macro percent_text(part, whole) -%}
    {% set basis = assoc.int_divide(part ~ " * 10000", whole) -%}
    case
        when {{ basis }} < 9900 or {{ part }} = {{ whole }}
            then {{ assoc.as_text(assoc.int_divide(basis ~ " + 50", 100)) }}
        when {{ basis }} < 9990
            then '99.' || {{ assoc.as_text(assoc.int_divide(basis ~ " - 9900", 10)) }}
        else '99.' || {{ assoc.as_text(basis ~ " - 9900") }}
    end || '%'
{%- endmacro %}


{# Rules are numbered plainest first: by how rarely they are broken, but a further item has to make
   that four times rarer to be worth reading.
   Output: rule_number (that number), the rule's columns, claim, place_1 ... , expected_1 ... .
   Grain:  one row per rule whose consequent has only columns of the source. #}
{% macro numbered_rules(stage) %}
select
    cast(row_number() over (order by
        {{ assoc.ratio("antecedent_basket_count - basket_count + 1", "antecedent_basket_count") }}
            * power(4, antecedent_size + consequent_size),
        basket_count desc,
        rule_id
    ) as integer) as rule_number,
    rule_id, rule_text, antecedent_id, basket_count, support, confidence,
    {{ assoc.joined_text("antecedent", "' and '") }}
        || case when antecedent_size = 1 then ' implies ' else ' imply ' end
        || {{ assoc.joined_text("consequent", "' and '") }} || ' in '
        || {{ assoc.percent_text("basket_count", "antecedent_basket_count") }}
        || ' of rows' as claim,
    slots.*
from {{ stage.rules }} as rules
inner join (
    select
        consequent_id
        {% for slot in range(1, stage.slots + 1) %},
        max(case when slot = {{ slot }} then place end) as place_{{ slot }},
        max(case when slot = {{ slot }} then item end) as expected_{{ slot }}
        {% endfor %}
    from {{ assoc.work_table(stage, "expected") }}
    group by consequent_id
    having count(place) = count(*)
) as slots on slots.consequent_id = rules.consequent_id
{% endmacro %}


{# A stored row's items in the columns that rules expect something of, each after a comma. #}
{% macro found_items(stage) -%}
    {% for place in stage.places %},
    {% set item = stage.opened.reading.table.cell_items[place - 1] %}
    coalesce(
        {{ assoc.bytewise(
            assoc.plain_unicode(item) if stage.opened.reading.is_respelled else item
        ) }},
        {{ assoc.quote_text("no " ~ stage.opened.reading.table.columns[place - 1].name) }}
    ) as found_{{ place }}
    {% endfor %}
{%- endmacro %}


{# The explanation, from a row of numbered_rules and those items. #}
{% macro explanation(stage) %}
    {% set others = [] %}
    {% for slot in range(1, stage.slots + 1) %}
        {% do others.append(assoc.other_item(stage, slot)) %}
    {% endfor %}
    {{ return("claim || ', and this row has ' || " ~ assoc.joined_present(others, " and ")) }}
{% endmacro %}


{# What the row has in place of one item of the consequent, or null if it has that item. #}
{% macro other_item(stage, slot) -%}
    case
        when place_{{ slot }} is null then {{ assoc.text_literal(none) }}
        {% for place in stage.places %}
        when place_{{ slot }} = {{ place }} then nullif(found_{{ place }}, expected_{{ slot }})
        {% endfor %}
    end
{%- endmacro %}


{# Whether a row of `ranks` is explained by its values, not by a rule. At a count from the data,
   nearly every row holds many itemsets, so a smaller shortfall stands out. #}
{% macro has_unusual_values(stage) -%}
    is_odd and score >= {{ 0.25 if assoc.is_budgeted(stage) else 0.5 }}
{%- endmacro %}


{# Output: basket_1, rarest (the end of its explanation).
   Grain:  one row per source row with unusual values. #}
{% macro rarest_values(stage) %}
select
    basket_1,
    '; its rarest is ' || item || ', in ' || {{ assoc.count_text("line_count") }}
        || case when line_count = 1 then ' row' else ' rows' end as rarest
from (
    select
        lines.basket_1,
        counts.item,
        counts.line_count,
        row_number() over (
            partition by lines.basket_1 order by counts.line_count, counts.item
        ) as turn
    from {{ stage.opened.lines.relation }} as lines
    inner join {{ stage.opened.lines.item_counts }} as counts on counts.item = lines.item
    where lines.basket_1 in (
        select basket_1 from {{ assoc.work_table(stage, "ranks") }}
        where {{ assoc.has_unusual_values(stage) }}
    )
) as turns
where turn = 1
{% endmacro %}
