{# Count baskets by size class (see measures/surprise.sql), in all and for each side of a rule.
   Result: {table, depth}. The depth is the size of the largest rules whose sides were counted. It
           is 0 where none need be, since all baskets have one size.

   The table is a query of (segment_id if any, itemset_id, size_class, basket_count, mean_size,
   largest_size), with a row per itemset and class in which it has a basket. The itemset 0 is the
   empty one, which every basket holds. Only its rows have the two sizes. #}
{% macro size_classes_stage() %}
    {{ return({
        "start": assoc.gather_basket_sizes,
        "arguments": {
            "lines": "The lines that were searched, before they were put in segments.",
            "search": "The search.",
            "depth": "The size of the largest rules whose sides to count.",
            "is_recount": "Whether the search is a recount. Its rules may then be in no basket, so"
                ~ " every itemset that is small enough counts as a side.",
        },
        "state": dict(assoc.placed_bitmap_state(),
            histogram="A relation of (segment_id if any, basket_size, basket_count).",
        ),
    }) }}
{% endmacro %}


{% macro gather_basket_sizes(stage) %}
    {% set noted, segments = stage.search.sizes, stage.search.lines.segments %}
    {% set histogram %}
    (
        select {{ "segment_id," if segments }} basket_size, count(*) as basket_count
        from {{ assoc.work_table(stage, "sizes") }} as sizes
        {% if segments %}
        inner join {{ segments.table }} as segments
            on {{ assoc.same_segment_key(stage.lines, "segments", "sizes") }}
        {% endif %}
        group by {{ "segment_id," if segments }} basket_size
    )
    {% endset %}
    {% do stage.update({"histogram": noted.histogram if noted else histogram}) %}
    {% if noted and noted.spread %}
        {{ return(assoc.count_size_classes(stage, {"spread": [noted.spread]})) }}
    {% endif %}
    {{ return(assoc.continue_with(assoc.count_size_classes,
        ([] if noted else assoc.basket_size_steps(stage))
        + [assoc.read_step("spread", assoc.size_spread(stage.histogram))]
    )) }}
{% endmacro %}


{# A basket's size is its number of distinct items, even those that are rare or excluded. #}
{% macro basket_size_steps(stage) %}
    {% set key = assoc.basket_key(stage.lines) %}
    {{ return(assoc.create_steps(stage, "sizes",
        "select " ~ key ~ ", count(distinct item) as basket_size from " ~ stage.lines.relation
        ~ " as usable group by " ~ key
    )) }}
{% endmacro %}


{% macro count_size_classes(stage, answers) %}
    {% set search, spread = stage.search, answers.spread[0] %}
    {% set has_one_size = spread.sized_count == search.lines.basket_count
        and spread.size_count == (search.lines.segments["count"] if search.lines.segments else 1) %}
    {% set needs_none = stage.depth < 2 or (has_one_size and not stage.is_recount) %}
    {% set depth = 0 if needs_none else stage.depth %}
    {% set noted = search.sizes and search.sizes.item_counts %}
    {% set levels = search.levels[1 if noted else 0:[depth - 1, 0] | max] %}
    {% set selects = [assoc.class_totals(stage)] %}
    {% if depth and noted %}
        {% do selects.append(assoc.class_rows(search.lines, search.levels[0], noted)) %}
    {% endif %}
    {% set steps = assoc.class_bitmap_steps(stage) if levels else [] %}
    {% for level in levels %}
        {% set name = "counts_" ~ level.size %}
        {% do steps.extend(
            assoc.as_written(assoc.passing_steps(stage, name, assoc.class_counts(stage, level)))
        ) %}
        {% do selects.append(
            assoc.class_rows(search.lines, level, assoc.work_table(stage, name))
        ) %}
    {% endfor %}
    {% set table = selects | join(" union all ") %}
    {{ return(assoc.finish_with({"table": table, "depth": depth}, steps)) }}
{% endmacro %}


{# Each class has lanes of its own, so the number of a block tells the class of all its baskets. #}
{% macro class_bitmap_steps(stage) %}
    {% do assoc.choose_block_width(stage, 16) %}
    {% set key, lanes = assoc.basket_key(stage.lines),
        assoc.lane_count(stage.search.lines.basket_count) %}
    {% set positions %}
    select {{ key }}, {{ assoc.position_in_lane("lane", ["lane"], key) }} as position
    from (
        select
            {{ key }},
            {{ assoc.size_class("basket_size") }} + 128 * {{ assoc.lane_of(key, lanes) }} as lane
        from {{ assoc.work_table(stage, "sizes") }}
    ) as in_lanes
    {% endset %}
    {{ return(
        (assoc.basket_size_steps(stage) if stage.search.sizes else [])
        + assoc.placed_bitmap_steps(stage, positions)
    ) }}
{% endmacro %}


{# Only an itemset with a frequent superset can be a side of a rule.
   Output: itemset_id (as in the level), size_class, basket_count.
   Grain:  one row per such itemset and class in which it has a basket. #}
{% macro class_counts(stage, level) %}
{% set sides %}
    (
        select itemset_id, {{ assoc.numbered("item_id_#", level.size) }}
        from {{ level.table }}
        {% if not stage.is_recount %}
        where itemset_id in (
            select subset_id
            from ({{ assoc.subsets_of(stage.search.levels[level.size]) }}) as subsets
        )
        {% endif %}
    )
{% endset %}
select * from (
    select
        itemset_id,
        size_class,
        {{ assoc.baskets_in(stage, "word_#", 1) }} as basket_count
    from (
        select
            bitmaps.*,
            {{ assoc.modulo(assoc.int_divide("block", 2 ** 32 // stage.words), 128) }} as size_class
        from ({{ assoc.derived_bitmaps(stage, sides, level.size) }}) as bitmaps
    ) as classed
    group by itemset_id, size_class
) as counts
where basket_count > 0
{% endmacro %}


{# Output: the result's rows for the itemsets of a level, from a relation of class_counts. #}
{% macro class_rows(lines, level, counts) %}
select
    {{ "frequent.segment_id, frequent.plain_id" if lines.segments else "frequent.itemset_id" }}
        as itemset_id,
    cast(counts.size_class as integer) as size_class,
    counts.basket_count,
    {{ assoc.double_literal(none) }} as mean_size,
    {{ assoc.count_literal(none) }} as largest_size
from {{ counts }} as counts
inner join {{ level.table }} as frequent on frequent.itemset_id = counts.itemset_id
{% endmacro %}


{# Output: the result's rows for the empty itemset. #}
{% macro class_totals(stage) %}
{% set segment = "segment_id," if stage.search.lines.segments else "" %}
select
    {{ segment }}
    {{ assoc.count_literal(0) }} as itemset_id,
    size_class,
    cast(sum(baskets) as bigint) as basket_count,
    {{ assoc.ratio("sum(baskets * basket_size)", assoc.as_double("sum(baskets)")) }} as mean_size,
    cast(max(basket_size) as bigint) as largest_size
from (
    select
        {{ segment }}
        basket_size,
        basket_count as baskets,
        {{ assoc.size_class("basket_size") }} as size_class
    from {{ stage.histogram }} as histogram
) as classed
group by {{ segment }} size_class
{% endmacro %}
