{# Baskets walk down the tree in groups. With few known items, a group is all baskets that have the
   same ones, and its key is a mask of those: a million rows of a table often come to a few thousand
   groups. Otherwise each basket is a group. #}

{# Choose the groups of an index_stage. If baskets merge, the steps answer "groups". #}
{% macro group_steps(stage, cells) %}
    {% set masks = assoc.masks_for(stage.known.item_count or 1) %}
    {% set segment = assoc.segment_id_column(stage.segments) %}
    {% if masks > 2 or stage.sums_money %}
        {% do stage.update({"masks": 0, "group_key": segment + assoc.key_names(stage.lines)}) %}
        {{ return([]) }}
    {% endif %}
    {% do stage.update({
        "masks": masks,
        "group_key": segment + assoc.numbered("mask_#", masks).split(", "),
        "basket_masks": assoc.work_table(stage, "basket_masks"),
        "groups": assoc.work_table(stage, "groups"),
    }) %}
    {{ return(
        assoc.create_steps(stage, "basket_masks",
            assoc.row_masks(stage.lines, cells, masks) if cells else assoc.basket_masks(stage)
        )
        + assoc.create_steps(stage, "groups",
            "select distinct " ~ assoc.group_key(stage) ~ " from " ~ stage.basket_masks
        )
        + [assoc.read_step("groups", "select count(*) as group_count from " ~ stage.groups)]
    ) }}
{% endmacro %}


{% macro group_key(index, prefix="") %}
    {{ return(prefix ~ index.group_key | join(", " ~ prefix)) }}
{% endmacro %}


{% macro same_group(index, left, right) -%}
    {% for name in index.group_key %}
    {{ "and" if not loop.first }} {{ left }}.{{ name }} = {{ right }}.{{ name }}
    {% endfor %}
{%- endmacro %}


{# Rows with a basket key, and the id of the stored rules' segment that each is in, if any. #}
{% macro in_stored_segments(index, relation) -%}
    {% if index.segments.by %}
    (
        select unsegmented.*, segments.segment_id
        from {{ relation }} as unsegmented
        inner join (
            select distinct {{ assoc.segment_names(index.segments.by) | join(", ") }}
            from {{ index.segments.table }} as stored
        ) as segments on
        {% for name in index.segments.by %}
            {{ "and" if not loop.first }}
            {{ assoc.bytewise(assoc.as_text("segments." ~ assoc.quote_name(name))) }}
                = {{ assoc.bytewise(assoc.as_text("unsegmented.basket_" ~ loop.index)) }}
        {% endfor %}
    )
    {% else %}{{ relation }}{% endif %}
{%- endmacro %}


{# Input:  a query on the known items, with these columns, and their values for no item at all.
   Output: segment_id if any, the basket key, those columns.
   Grain:  one row per line with a known item, and one or more per basket if all are marked. #}
{% macro known_lines(index, known, columns, blanks) %}
{% set key = assoc.segment_of(index.segments, "usable")
    ~ assoc.basket_key(index.lines, "usable.") %}
select {{ key }}, {{ columns }}
from {{ assoc.in_stored_segments(index, index.lines.relation) }} as usable
inner join {{ known }} as known
    on known.item = usable.item {{ assoc.and_segment(index.segments, "known", "usable") }}
{% if index.marks_all %}
union all
select distinct {{ key }}, {{ blanks }}
from {{ assoc.in_stored_segments(index, index.lines.baskets) }} as usable
{% endif %}
{% endmacro %}


{% macro known_masks(index) -%}
    (
        select known.*, {{ assoc.mask_cells(index.masks) }}
        from {{ index.known_items }} as known
    )
{%- endmacro %}


{# Output: the basket key, the group key.
   Grain:  one row per basket that has a known item, or per basket if all are marked. #}
{% macro basket_masks(index) %}
{% set key = assoc.segment_of(index.segments, "masked") ~ assoc.basket_key(index.lines) %}
{% set count = index.masks %}
select {{ key }}, {{ assoc.numbered(assoc.bit_or_agg("mask_#") ~ " as mask_#", count) }}
from ({{ assoc.known_lines(
    index, assoc.known_masks(index), assoc.numbered("mask_#", count), assoc.numbered("0", count)
) }}) as masked
group by {{ key }}
{% endmacro %}


{# Output: the group key, code.
   Grain:  one row per mask and item in it, and one more if all are marked. #}
{% macro masked_items(index) %}
{% set basket_groups = index.groups %}
select {{ assoc.group_key(index, "basket_groups.") }}, known.code
from {{ basket_groups }} as basket_groups
cross join {{ assoc.known_masks(index) }} as known
where {{ assoc.numbered(
    assoc.bit_and("basket_groups.mask_#", "known.mask_#") ~ " <> 0", index.masks, " or "
) }}
{% if index.marks_all %}
union all
select {{ assoc.group_key(index) }}, -1 from {{ basket_groups }}
{% endif %}
{% endmacro %}


{# A relation that has the group key, with a row for each of a group's baskets. #}
{% macro per_basket(index, relation) -%}
    {% if index.masks %}
    (
        select {{ assoc.basket_key(index.lines, "baskets.") }}, per_group.*
        from {{ index.basket_masks }} as baskets
        inner join {{ relation }} as per_group
            on {{ assoc.same_group(index, "per_group", "baskets") }}
    )
    {% else %}{{ relation }}{% endif %}
{%- endmacro %}
