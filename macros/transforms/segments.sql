{# Segments are mined in one pass: each (segment, item) stands in the lines as an item of its own,
   so no itemset spans two. The segment's columns are the first of the basket key.

   Result: lines whose `segments` is {table, count, min_count}. The table has (segment_id, basket_1
   ... basket_s, basket_count, basis), and min_count is the lowest of any segment. Their item_counts
   gain label (the real item), segment_id and min_count. Level tables then gain segment_id,
   min_count, plain_id and last_plain_id: the ids of the real items, which users see. #}
{% macro segments_stage() %}
    {{ return({
        "start": assoc.count_segments,
        "arguments": {
            "lines": "The lines. Without segment columns they are the result.",
            "support": "A mapping with min_count or min_support, or with neither for the default.",
        },
    }) }}
{% endmacro %}


{% macro count_segments(stage) %}
    {% if not stage.lines.segment_columns %}
        {{ return(assoc.finish_with(stage.lines)) }}
    {% endif %}
    {{ return(assoc.continue_with(assoc.code_segment_items,
        assoc.create_steps(stage, "segments", assoc.segment_totals(stage))
        + [assoc.read_step("bases",
            "select basis, count(*) as segments, sum(basket_count) as baskets from "
            ~ assoc.work_table(stage, "segments") ~ " group by basis order by basis"
        )]
    )) }}
{% endmacro %}


{% macro code_segment_items(stage, answers) %}
    {# The largest basis that leads to each minimum count. Only a dry run has no segment. #}
    {% set lines, bases = stage.lines, {} %}
    {% set rows = answers.bases or [{"basis": 1, "segments": 1, "baskets": 1}] %}
    {% for row in rows %}
        {% do bases.update({assoc.min_count(stage.support, row.basis, row.basis): row.basis}) %}
    {% endfor %}
    {% set relation %}
    (
        select {{ assoc.passed_columns(lines, "usable.") }}, segment_items.item
        from {{ lines.relation }} as usable
        inner join {{ assoc.work_table(stage, "item_counts") }} as segment_items
            on segment_items.label = usable.item
            and {{ assoc.same_segment_key(lines, "segment_items", "usable") }}
    )
    {% endset %}
    {{ return(assoc.finish_with(dict(
        lines,
        relation=relation,
        item_counts=assoc.work_table(stage, "item_counts"),
        basket_count=assoc.total(rows, "baskets"),
        segments={
            "table": assoc.work_table(stage, "segments"),
            "count": assoc.total(rows, "segments"),
            "min_count": bases | min,
        },
    ), assoc.create_steps(stage, "item_counts", assoc.segment_items(stage, bases)))) }}
{% endmacro %}


{# A segment's id depends on its values' text alone, like an item's. `basis` is the count that its
   minimum count follows from: that of its baskets, or by default of its commonest item. #}
{% macro segment_totals(stage) %}
{% set text = assoc.as_text("totals.basket_#") %}
{% set by_commonest = not (stage.support.get("min_count") or stage.support.get("min_support")) %}
select
    {{ assoc.item_id(
        assoc.numbered(assoc.md5_hex(text), stage.lines.segment_columns | length, " || ")
    ) }}
        as segment_id,
    {{ assoc.segment_key(stage.lines, "totals.") }},
    totals.basket_count,
    {{ "coalesce(commonest.basket_count, 0)" if by_commonest else "totals.basket_count" }} as basis
from (
    select {{ assoc.segment_key(stage.lines) }}, count(*) as basket_count
    from (
        select distinct {{ assoc.basket_key(stage.lines) }}
        from {{ stage.lines.baskets }} as all_keys
    ) as baskets
    group by {{ assoc.segment_key(stage.lines) }}
) as totals
{% if by_commonest %}
left join (
    select {{ assoc.segment_key(stage.lines) }}, max(basket_count) as basket_count
    from ({{ assoc.exact_item_counts(stage.lines, assoc.segment_key(stage.lines) ~ ", item") }})
        as counts
    group by {{ assoc.segment_key(stage.lines) }}
) as commonest on {{ assoc.same_segment_key(stage.lines, "commonest", "totals") }}
{% endif %}
{% endmacro %}


{# Output: item, label, line_count, segment_id, min_count, basket_1 ... basket_s.
   Grain:  one row per segment and item that may be frequent there. #}
{% macro segment_items(stage, bases) %}
select
    {{ assoc.item_id(
        assoc.as_text("segments.segment_id") ~ " || ':' || " ~ assoc.as_text("counts.item")
    ) }} as item,
    counts.item as label,
    counts.line_count,
    segments.segment_id,
    segments.min_count,
    {{ assoc.segment_key(stage.lines, "segments.") }}
from (
    select {{ assoc.segment_key(stage.lines) }}, item, count(*) as line_count
    from {{ stage.lines.relation }} as usable
    where item in (select item from {{ stage.lines.item_counts }} as all_items)
    group by {{ assoc.segment_key(stage.lines) }}, item
) as counts
inner join (
    select
        segment_id,
        {{ assoc.segment_key(stage.lines) }},
        case
            {% for count, basis in bases.items() %}
            when basis <= {{ basis }} then {{ count }}
            {% endfor %}
        end as min_count
    from {{ assoc.work_table(stage, "segments") }}
) as segments on {{ assoc.same_segment_key(stage.lines, "segments", "counts") }}
where counts.line_count >= segments.min_count
{% endmacro %}


{# The support at which to search these lines. Each segment then applies its own. #}
{% macro support_in(lines, settings) %}
    {{ return({"min_count": lines.segments.min_count} if lines.segments else settings) }}
{% endmacro %}


{% macro segment_key(lines, prefix="") %}
    {{ return(assoc.numbered(prefix ~ "basket_#", lines.segment_columns | length)) }}
{% endmacro %}


{% macro same_segment_key(lines, left, right) %}
    {{ return(assoc.numbered(
        left ~ ".basket_# = " ~ right ~ ".basket_#", lines.segment_columns | length, " and "
    )) }}
{% endmacro %}


{# The column of item_counts that has the real item. #}
{% macro item_label(lines) %}
    {{ return("label" if lines.segments else "item") }}
{% endmacro %}


{# The id that users see of an itemset that is `parent` plus the last item of `sibling`. #}
{% macro public_id(lines, parent, sibling, last_item_id) %}
    {{ return(
        assoc.bit_xor(parent ~ ".plain_id", sibling ~ ".last_plain_id") if lines.segments
        else assoc.bit_xor(parent ~ ".itemset_id", sibling ~ "." ~ last_item_id)
    ) }}
{% endmacro %}


{# That itemset's further columns in a level table, each after a comma. #}
{% macro segment_cells(lines, parent, sibling) -%}
    {% if lines.segments %},
    {{ parent }}.segment_id,
    {{ parent }}.min_count,
    {{ assoc.public_id(lines, parent, sibling, none) }} as plain_id,
    {{ sibling }}.last_plain_id
    {% endif %}
{%- endmacro %}
