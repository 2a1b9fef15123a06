{# Take the groups of baskets down the prefix tree, a batch at a time, and gather what the caller
   wants to know of the patterns that each holds.
   Result: the table of each output, by its name. #}
{% macro walk_stage() %}
    {{ return({
        "start": assoc.walk_batches,
        "arguments": {
            "index": "The result of index_stage.",
            "outputs": "Macros by name. Each takes a batch and the context, and gives a query. A"
                ~ " batch is {index, held, matches, spread_matches}, with relations of (group key,"
                ~ " code) and (group key, pattern_id). The last is matches for a costly join.",
            "context": "Whatever else those macros need.",
        },
    }) }}
{% endmacro %}


{% macro walk_batches(stage) %}
    {% set index, tables, matches = stage.index, {}, assoc.work_table(stage, "matches") %}
    {% set mean_size = index.known.line_count / index.lines.basket_count %}
    {% set batches = assoc.batch_count(stage, index.group_count * (index.work + 3 * mean_size)) %}
    {% set batch = {
        "index": index, "held": assoc.work_table(stage, "held"), "matches": matches,
        "spread_matches": assoc.spread(stage, matches),
    } %}
    {% set steps = assoc.create_steps(stage, "group_items", assoc.batched_items(stage, batches)) %}
    {% for number in range(batches) %}
        {% set matching = assoc.create_steps(stage, "matches", assoc.tree_walk(stage)) %}
        {% for name, select in stage.outputs.items() %}
            {% do tables.update({name: assoc.work_table(stage, name)}) %}
            {% do matching.extend(
                assoc.filling_steps(stage, name, select(batch, stage.context), number)
            ) %}
        {% endfor %}
        {% do steps.extend(
            assoc.create_steps(stage, "held", assoc.held_in_batch(stage, number))
            + assoc.as_written(matching)
            + assoc.drop_steps(stage, ["held", "matches"])
        ) %}
    {% endfor %}
    {{ return(assoc.finish_with(tables, steps)) }}
{% endmacro %}


{# Output: the group key, pattern_id, and amount and basket_amount if the index sums money.
   Grain:  one row per group of the batch and pattern that it holds. #}
{% macro tree_walk(stage) %}
with
{% for depth in range(1, stage.index.depth + 1) %}
{{ "," if not loop.first }} walk_{{ depth }} as ({{ assoc.walk_step(stage, depth) }})
{% endfor %}
{{ assoc.numbered(
    "select " ~ assoc.group_key(stage.index)
    ~ (", amount, basket_amount" if stage.index.sums_money else "")
    ~ ", pattern_id from walk_# where pattern_id is not null",
    stage.index.depth, " union all "
) }}
{% endmacro %}


{# An item has more children in the tree than a basket has items, and a longer prefix has fewer. So
   the second step tries the basket's items, and later ones try the children.
   Output: the group key, node_id, code, pattern_id.
   Grain:  one row per group and node of this depth that it reaches. #}
{% macro walk_step(stage, depth) %}
{% set held = assoc.work_table(stage, "held") %}
{% set nodes = "(select node_id, parent_id, code, pattern_id from "
    ~ stage.index.tree ~ " where depth = " ~ depth ~ ") as nodes" %}
select {{ assoc.group_key(stage.index, "held.") }}, nodes.node_id, nodes.code, nodes.pattern_id
{% if stage.index.sums_money %},
    {{ "walk.amount +" if depth > 1 }} held.amount as amount, held.basket_amount
{% endif %}
{% if depth == 1 %}
from {{ assoc.spread(stage, held) }} as held
inner join {{ nodes }} on nodes.code = held.code
{% elif depth == 2 %}
from walk_1 as walk
inner join {{ held }} as held
    on {{ assoc.same_group(stage.index, "held", "walk") }} and held.code > walk.code
inner join {{ nodes }} on nodes.parent_id = walk.node_id and nodes.code = held.code
{% else %}
from walk_{{ depth - 1 }} as walk
inner join {{ nodes }} on nodes.parent_id = walk.node_id
inner join {{ held }} as held
    on {{ assoc.same_group(stage.index, "held", "walk") }} and held.code = nodes.code
{% endif %}
{% endmacro %}


{# Sorted, so that reading one batch skips the others.
   Output: the group key, code, batch.
   Grain:  one row per group and code, but repeats may be there. #}
{% macro batched_items(stage, batches) %}
select
    group_items.*,
    cast({{ assoc.lane_of(assoc.group_key(stage.index), batches) if batches > 1 else 0 }}
        as integer)
        as batch
from (
    {{ assoc.masked_items(stage.index) if stage.index.masks
        else assoc.known_lines(
            stage.index, stage.index.known_items,
            "known.code" ~ (", usable.amount" if stage.index.sums_money else ""), "-1"
        ) }}
) as group_items
{{ "order by batch" if batches > 1 }}
{% endmacro %}


{% macro held_in_batch(stage, batch) %}
{% set index, key = stage.index, assoc.group_key(stage.index, "group_items.") %}
select {{ key }}, code
    {{ ", cast(sum(amount) as bigint) as amount, max(basket_amount) as basket_amount"
        if index.sums_money }}
from {{ assoc.work_table(stage, "group_items") }} as group_items
{% if index.sums_money %}
inner join {{ index.lines.money.basket_amounts }} as baskets
    on {{ assoc.same_basket(index.lines, "baskets", "group_items") }}
{% endif %}
where batch = {{ batch }}
group by {{ key }}, code
{% endmacro %}
