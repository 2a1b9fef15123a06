{# The patterns as a prefix tree. A path has its items rarest first, so most baskets leave it at
   once, and patterns that share their rarest items share the work. #}

{# Output: segment_id if any, pattern_id, set_size, item.
   Grain:  one row per pattern and item. #}
{% macro pattern_members(run, patterns) %}
{{ assoc.exploded(
    patterns, assoc.segment_id_column(run.settings) + ["pattern_id", "set_size"],
    "items", "item"
) }}
{% endmacro %}


{# Items are matched by their text, so rules from a CSV file apply to a table of integers.
   Output: segment_id if any, rule_item, item (the source's, or null), line_count, item_id,
           item_key (an id that differs between segments), code.
   Grain:  one row per segment and item that is in a pattern or watched. #}
{% macro known_items(run) %}
{% set settings, text = run.settings, assoc.bytewise(assoc.as_text("ruled.item")) %}
select
    {{ assoc.segment_of(settings, "ruled") }}
    ruled.item as rule_item,
    source_items.item,
    source_items.line_count,
    {{ assoc.item_id(text) }} as item_id,
    {{ assoc.item_id(assoc.as_text("ruled.segment_id") ~ " || ':' || " ~ text if settings.by
        else text) }} as item_key,
    cast(row_number() over (
        order by coalesce(source_items.line_count, 0), {{ assoc.segment_of(settings, "ruled") }}
            ruled.item
    ) - 1 as integer) as code
from (
    select distinct {{ assoc.segment_of(settings, "members") }} item
    from ({{ assoc.pattern_members(run, run.matching.patterns) }}) as members
    {% if run.matching.watched %}
    union distinct
    {{ run.matching.watched }}
    {% endif %}
) as ruled
left join {{ run.item_lines }} as source_items
    on {{ assoc.bytewise(assoc.as_text("source_items.item")) }} = {{ text }}
{% endmacro %}


{# Output: pattern_id, set_size, key_1 ... key_n, code_1 ... code_n.
   Grain:  one row per pattern. #}
{% macro pattern_paths(run) %}
select
    pattern_id,
    set_size
    {% for place in range(1, run.matching.depth + 1) %},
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
    from ({{ assoc.pattern_members(run, run.matching.patterns) }}) as members
    inner join {{ assoc.work_table(run, "known_items") }} as known
        on known.rule_item = members.item
        {{ assoc.and_segment(run.settings, "known", "members") }}
) as placed
group by pattern_id, set_size
{% endmacro %}


{# Output: depth, node_id, parent_id, code (of its last item), pattern_id (if one ends there).
   Grain:  one row per prefix of a path. #}
{% macro prefix_tree(run) %}
{% set parent = namespace(id="cast(0 as bigint)") %}
{% for depth in range(1, run.matching.depth + 1) %}
{% set node_id = assoc.bit_xor(parent.id, "key_" ~ depth) %}
{{ "union all" if not loop.first }}
select
    {{ depth }} as depth,
    {{ node_id }} as node_id,
    max({{ parent.id }}) as parent_id,
    max(code_{{ depth }}) as code,
    max(case when set_size = {{ depth }} then pattern_id end) as pattern_id
from {{ assoc.work_table(run, "paths") }}
where set_size >= {{ depth }}
group by {{ node_id }}
{% set parent.id = node_id %}
{% endfor %}
{% endmacro %}


{# Output: the holder, pattern_id.
   Grain:  one row per holder of the batch and pattern that it holds. #}
{% macro tree_walk(run) %}
with
{% for depth in range(1, run.matching.depth + 1) %}
{{ "," if not loop.first }} walk_{{ depth }} as ({{ assoc.walk_step(run, depth) }})
{% endfor %}
{{ assoc.numbered(
    "select " ~ assoc.holder_key(run) ~ ", pattern_id from walk_# where pattern_id is not null",
    run.matching.depth, " union all "
) }}
{% endmacro %}


{# An item has more children in the tree than a basket has items, and a longer prefix has fewer. So
   the second step tries the basket's items, and later ones try the children.
   Output: the holder, node_id, code, pattern_id.
   Grain:  one row per holder and node of this depth that it reaches. #}
{% macro walk_step(run, depth) %}
{% set held = assoc.work_table(run, "held") %}
{% set nodes = "(select node_id, parent_id, code, pattern_id from "
    ~ assoc.work_table(run, "tree") ~ " where depth = " ~ depth ~ ") as nodes" %}
select {{ assoc.holder_key(run, "held.") }}, nodes.node_id, nodes.code, nodes.pattern_id
{% if depth == 1 %}
from {{ assoc.spread(run, held) }} as held
inner join {{ nodes }} on nodes.code = held.code
{% elif depth == 2 %}
from walk_1 as walk
inner join {{ held }} as held
    on {{ assoc.same_holder(run, "held", "walk") }} and held.code > walk.code
inner join {{ nodes }} on nodes.parent_id = walk.node_id and nodes.code = held.code
{% else %}
from walk_{{ depth - 1 }} as walk
inner join {{ nodes }} on nodes.parent_id = walk.node_id
inner join {{ held }} as held
    on {{ assoc.same_holder(run, "held", "walk") }} and held.code = nodes.code
{% endif %}
{% endmacro %}
