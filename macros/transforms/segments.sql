{# Segments are mined in one pass: each (segment, item) stands in the lines as an item of its own,
   so no itemset spans two. The segment's columns are the first of the basket key.

   run.segments is a table of (segment_id, basket_1 ... basket_s, basket_count, basis), and
   run.item_lines gains label (the real item), segment_id and min_count. Level tables gain
   segment_id, min_count, plain_id and last_plain_id: the ids of the real items, which users see. #}

{# Result: none. #}
{% macro start_segments(run, answers) %}
    {% if not run.segment_columns %}
        {{ return(assoc.finish_with(run, none)) }}
    {% endif %}
    {% set segments = assoc.kept_table(run, "segments", assoc.segment_totals(run)) %}
    {% do run.update({"segments": segments.table, "segments_name": run.source_tables[-1]}) %}
    {% set bases = assoc.read_step("bases",
        "select basis, count(*) as segments, sum(basket_count) as baskets from " ~ segments.table
        ~ " group by basis order by basis"
    ) %}
    {{ return(assoc.continue_with(assoc.code_segment_items, segments.steps + [bases])) }}
{% endmacro %}


{% macro segment_key(run, prefix="") %}
    {{ return(assoc.numbered(prefix ~ "basket_#", run.segment_columns | length)) }}
{% endmacro %}


{% macro same_segment_key(run, left, right) %}
    {{ return(assoc.numbered(
        left ~ ".basket_# = " ~ right ~ ".basket_#", run.segment_columns | length, " and "
    )) }}
{% endmacro %}


{# A segment's id depends on its values' text alone, like an item's. `basis` is the count that its
   minimum count follows from: that of its baskets, or by default of its commonest item. #}
{% macro segment_totals(run) %}
{% set text = assoc.as_text("totals.basket_#") %}
{% set by_commonest = not (run.support.get("min_count") or run.support.min_support) %}
select
    {{ assoc.item_id(assoc.numbered(assoc.md5_hex(text), run.segment_columns | length, " || ")) }}
        as segment_id,
    {{ assoc.segment_key(run, "totals.") }},
    totals.basket_count,
    {{ "coalesce(commonest.basket_count, 0)" if by_commonest else "totals.basket_count" }} as basis
from (
    select {{ assoc.segment_key(run) }}, count(*) as basket_count
    from (
        select distinct {{ assoc.basket_key(run) }} from {{ run.basket_keys }} as all_keys
    ) as baskets
    group by {{ assoc.segment_key(run) }}
) as totals
{% if by_commonest %}
left join (
    select {{ assoc.segment_key(run) }}, max(basket_count) as basket_count
    from ({{ assoc.exact_item_counts(run, assoc.segment_key(run) ~ ", item") }}) as counts
    group by {{ assoc.segment_key(run) }}
) as commonest on {{ assoc.same_segment_key(run, "commonest", "totals") }}
{% endif %}
{% endmacro %}


{% macro code_segment_items(run, answers) %}
    {# The largest basis that leads to each minimum count. #}
    {% set bases = {} %}
    {% for row in answers.bases %}
        {% do bases.update({assoc.min_count(run.support, row.basis, row.basis): row.basis}) %}
    {% endfor %}
    {% set items = assoc.kept_table(run, "item_lines", assoc.segment_items(run, bases)) %}
    {% set lines %}
    (
        select {{ assoc.basket_key(run, "usable.") }}, segment_items.item
        from {{ run.lines }} as usable
        inner join {{ items.table }} as segment_items
            on segment_items.label = usable.item
            and {{ assoc.same_segment_key(run, "segment_items", "usable") }}
    )
    {% endset %}
    {% do run.update({
        "lines": lines,
        "item_lines": items.table,
        "support": {"min_count": bases | min},
        "basket_count": answers.bases | sum(attribute="baskets"),
        "segment_count": answers.bases | sum(attribute="segments"),
    }) %}
    {{ return(assoc.finish_with(run, none, items.steps)) }}
{% endmacro %}


{# Output: item, label, line_count, segment_id, min_count, basket_1 ... basket_s.
   Grain:  one row per segment and item that may be frequent there. #}
{% macro segment_items(run, bases) %}
select
    {{ assoc.item_id(
        assoc.as_text("segments.segment_id") ~ " || ':' || " ~ assoc.as_text("counts.item")
    ) }} as item,
    counts.item as label,
    counts.line_count,
    segments.segment_id,
    segments.min_count,
    {{ assoc.segment_key(run, "segments.") }}
from (
    select {{ assoc.segment_key(run) }}, item, count(*) as line_count
    from {{ run.lines }} as usable
    where item in (select item from {{ run.item_lines }} as all_items)
    group by {{ assoc.segment_key(run) }}, item
) as counts
inner join (
    select
        segment_id,
        {{ assoc.segment_key(run) }},
        case
            {% for count, basis in bases.items() %}
            when basis <= {{ basis }} then {{ count }}
            {% endfor %}
        end as min_count
    from {{ run.segments }}
) as segments on {{ assoc.same_segment_key(run, "segments", "counts") }}
where counts.line_count >= segments.min_count
{% endmacro %}


{# The column of run.item_lines that has the real item. #}
{% macro item_label(run) %}
    {{ return("label" if run.segments else "item") }}
{% endmacro %}


{# The id that users see of an itemset that is `parent` plus the last item of `sibling`. #}
{% macro public_id(run, parent, sibling, last_item_id) %}
    {{ return(
        assoc.bit_xor(parent ~ ".plain_id", sibling ~ ".last_plain_id") if run.segments
        else assoc.bit_xor(parent ~ ".itemset_id", sibling ~ "." ~ last_item_id)
    ) }}
{% endmacro %}


{# That itemset's further columns in a level table, each after a comma. #}
{% macro segment_cells(run, parent, sibling) -%}
    {% if run.segments %},
    {{ parent }}.segment_id,
    {{ parent }}.min_count,
    {{ assoc.public_id(run, parent, sibling, none) }} as plain_id,
    {{ sibling }}.last_plain_id
    {% endif %}
{%- endmacro %}
