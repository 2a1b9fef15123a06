{# A holder is what walks the tree, and run.holder lists its columns. With few known items it is a
   mask of them, which stands for all baskets that have just those: a million rows of a table often
   come to a few thousand. Otherwise it is a basket. #}

{% macro holder_key(run, prefix="") %}
    {{ return(prefix ~ run.holder | join(", " ~ prefix)) }}
{% endmacro %}


{% macro same_holder(run, left, right) -%}
    {% for name in run.holder %}
    {{ "and" if not loop.first }} {{ left }}.{{ name }} = {{ right }}.{{ name }}
    {% endfor %}
{%- endmacro %}


{# Choose the holder. If baskets merge, the steps answer "holders" with their number. #}
{% macro holder_steps(run, cells) %}
    {% set masks = assoc.masks_for(run.matching.item_count or 1) %}
    {% set columns = assoc.numbered("mask_#", masks) if masks <= 2 else assoc.basket_key(run) %}
    {% do run.matching.update({"masks": masks if masks <= 2 else 0}) %}
    {% do run.update({"holder": assoc.segment_id_column(run.settings) + columns.split(", ")}) %}
    {% if not run.matching.masks %}
        {{ return([]) }}
    {% endif %}
    {{ return(
        assoc.create_steps(run, "basket_masks",
            assoc.row_masks(run, cells, masks) if cells else assoc.basket_masks(run)
        )
        + assoc.create_steps(run, "holders",
            "select distinct " ~ assoc.holder_key(run) ~ " from "
            ~ assoc.work_table(run, "basket_masks")
        )
        + [assoc.read_step("holders",
            "select count(*) as holder_count from " ~ assoc.work_table(run, "holders")
        )]
    ) }}
{% endmacro %}


{# Rows with a basket key, and the id of the stored rules' segment that each is in, if any. #}
{% macro in_stored_segments(run, relation) -%}
    {% if run.settings.by %}
    (
        select unsegmented.*, segments.segment_id
        from {{ relation }} as unsegmented
        inner join (
            select distinct {{ assoc.segment_names(run.settings.stored_by) | join(", ") }}
            from {{ run.stored.get("itemsets", run.stored.rules) }} as stored
        ) as segments on
        {% for name in run.settings.stored_by %}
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
{% macro known_lines(run, known, columns, blanks) %}
{% set key = assoc.segment_of(run.settings, "usable") ~ assoc.basket_key(run, "usable.") %}
select {{ key }}, {{ columns }}
from {{ assoc.in_stored_segments(run, run.lines) }} as usable
inner join {{ known }} as known
    on known.item = usable.item {{ assoc.and_segment(run.settings, "known", "usable") }}
{% if run.matching.marks_all %}
union all
select distinct {{ key }}, {{ blanks }}
from {{ assoc.in_stored_segments(run, run.basket_keys) }} as usable
{% endif %}
{% endmacro %}


{% macro known_masks(run) -%}
    (
        select known.*, {{ assoc.mask_cells(run.matching.masks) }}
        from {{ assoc.work_table(run, "known_items") }} as known
    )
{%- endmacro %}


{# Output: the basket key, the holder.
   Grain:  one row per basket that has a known item, or per basket if all are marked. #}
{% macro basket_masks(run) %}
{% set key = assoc.segment_of(run.settings, "masked") ~ assoc.basket_key(run) %}
{% set count = run.matching.masks %}
select {{ key }}, {{ assoc.numbered(assoc.bit_or_agg("mask_#") ~ " as mask_#", count) }}
from ({{ assoc.known_lines(
    run, assoc.known_masks(run), assoc.numbered("mask_#", count), assoc.numbered("0", count)
) }}) as masked
group by {{ key }}
{% endmacro %}


{# Output: the holder, code.
   Grain:  one row per mask and item in it, and one more if all are marked. #}
{% macro masked_holdings(run) %}
{% set holders = assoc.work_table(run, "holders") %}
select {{ assoc.holder_key(run, "holders.") }}, known.code
from {{ holders }} as holders
cross join {{ assoc.known_masks(run) }} as known
where {{ assoc.numbered(
    assoc.bit_and("holders.mask_#", "known.mask_#") ~ " <> 0", run.matching.masks, " or "
) }}
{% if run.matching.marks_all %}
union all
select {{ assoc.holder_key(run) }}, -1 from {{ holders }}
{% endif %}
{% endmacro %}


{# Sorted, so that reading one batch skips the others.
   Output: the holder, code, batch.
   Grain:  one row per holder and code, but repeats may be there. #}
{% macro batched_holdings(run, batches) %}
select
    holdings.*,
    cast({{ assoc.lane_of(assoc.holder_key(run), batches) if batches > 1 else 0 }} as integer)
        as batch
from (
    {{ assoc.masked_holdings(run) if run.matching.masks
        else assoc.known_lines(run, assoc.work_table(run, "known_items"), "known.code", "-1") }}
) as holdings
{{ "order by batch" if batches > 1 }}
{% endmacro %}


{% macro held_in_batch(run, batch) %}
select distinct {{ assoc.holder_key(run) }}, code
from {{ assoc.work_table(run, "holdings") }}
where batch = {{ batch }}
{% endmacro %}


{# A relation that has the holder's columns, with a row for each of a holder's baskets. #}
{% macro per_basket(run, relation) -%}
    {% if run.matching.masks %}
    (
        select {{ assoc.basket_key(run, "baskets.") }}, per_holder.*
        from {{ assoc.work_table(run, "basket_masks") }} as baskets
        inner join {{ relation }} as per_holder
            on {{ assoc.same_holder(run, "per_holder", "baskets") }}
    )
    {% else %}{{ relation }}{% endif %}
{%- endmacro %}
