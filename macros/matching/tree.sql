{# The patterns as a prefix tree. A path has its items rarest first, so most baskets leave it at
   once, and patterns that share their rarest items share the work. #}

{# Output: segment_id if any, pattern_id, set_size, item.
   Grain:  one row per pattern and item. #}
{% macro pattern_members(patterns, settings) %}
{{ assoc.exploded(
    patterns, assoc.segment_id_column(settings) + ["pattern_id", "set_size"],
    "items", "item"
) }}
{% endmacro %}


{# Items are matched by their text, so rules from a CSV file apply to a table of integers.
   Output: segment_id if any, rule_item, item (the source's, or null), line_count, item_id,
           item_key (an id that differs between segments), code.
   Grain:  one row per segment and item that is in a pattern or watched. #}
{% macro known_items(stage) %}
{% set settings, text = stage.segments, assoc.bytewise(assoc.as_text("ruled.item")) %}
select
    {{ assoc.segment_of(settings, "ruled") }}
    ruled.item as rule_item,
    source_items.item,
    source_items.line_count,
    {{ assoc.item_id(text) }} as item_id,
    {{ assoc.item_id(assoc.as_text("ruled.segment_id") ~ " || ':' || " ~ text if stage.segments.by
        else text) }} as item_key,
    cast(row_number() over (
        order by coalesce(source_items.line_count, 0), {{ assoc.segment_of(settings, "ruled") }}
            ruled.item
    ) - 1 as integer) as code
from (
    select distinct {{ assoc.segment_of(settings, "members") }} item
    from ({{ assoc.pattern_members(stage.patterns, stage.segments) }}) as members
    {% if stage.watched %}
    union distinct
    {{ stage.watched }}
    {% endif %}
) as ruled
left join {{ stage.lines.item_counts }} as source_items
    on {{ assoc.bytewise(assoc.as_text("source_items.item")) }} = {{ text }}
{% endmacro %}


{# Output: pattern_id, set_size, key_1 ... key_n, code_1 ... code_n.
   Grain:  one row per pattern. #}
{% macro pattern_paths(stage) %}
select
    pattern_id,
    set_size
    {% for place in range(1, stage.depth + 1) %},
    max(case when place = {{ place }} then item_key end) as key_{{ place }},
    max(case when place = {{ place }} then code end) as code_{{ place }}
    {% endfor %}
from (
    select
        members.pattern_id,
        members.set_size,
        known.item_key,
        known.code,
        row_number() over (partition by members.pattern_id order by known.code) as place
    from ({{ assoc.pattern_members(stage.patterns, stage.segments) }}) as members
    inner join {{ stage.known_items }} as known
        on known.rule_item = members.item
        {{ assoc.and_segment(stage.segments, "known", "members") }}
) as placed
group by pattern_id, set_size
{% endmacro %}


{# Output: depth, node_id, parent_id, code (of its last item), pattern_id (if one ends there).
   Grain:  one row per prefix of a path. #}
{% macro prefix_tree(stage) %}
{% set parent = namespace(id="cast(0 as bigint)") %}
{% for depth in range(1, stage.depth + 1) %}
{% set node_id = assoc.bit_xor(parent.id, "key_" ~ depth) %}
{{ "union all" if not loop.first }}
select
    {{ depth }} as depth,
    {{ node_id }} as node_id,
    max({{ parent.id }}) as parent_id,
    max(code_{{ depth }}) as code,
    max(case when set_size = {{ depth }} then pattern_id end) as pattern_id
from {{ assoc.work_table(stage, "paths") }}
where set_size >= {{ depth }}
group by {{ node_id }}
{% set parent.id = node_id %}
{% endfor %}
{% endmacro %}
