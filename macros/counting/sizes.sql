{# Gathering the baskets is the costliest part of a search, and matching/size_classes.sql would have
   to do it again to learn their sizes. So the search notes what it can on its way:

   histogram    A table of (basket_size, basket_count). Empty baskets are missing from it.
   item_counts  None, or a table of (itemset_id, size_class, basket_count) for single items. #}

{# An item that cannot be frequent still takes a place in its baskets, so it gets a code too.
   Input:  SQL for that code, from `place`, which counts such items from 1.
   Output: item, code.
   Grain:  one row per item. #}
{% macro all_item_codes(stage, rare_code) %}
{% set items = assoc.work_table(stage, "items") %}
select item, code from {{ items }}
union all
select item, cast({{ rare_code }} as integer) as code
from (
    select all_items.item, row_number() over (order by all_items.line_count) as place
    from {{ stage.lines.all_item_counts }} as all_items
    left join {{ items }} as coded on coded.item = all_items.item
    where coded.item is null and all_items.line_count > 0
) as rare
{% endmacro %}


{# Input: the number of baskets that a row of the work table `baskets` stands for. #}
{% macro histogram_steps(stage, copies) %}
    {% do stage.update({
        "sizes": {"histogram": assoc.work_table(stage, "histogram"), "item_counts": none}
    }) %}
    {{ return(assoc.create_steps(stage, "histogram",
        "select basket_size, cast(sum(" ~ copies ~ ") as bigint) as basket_count from "
        ~ assoc.work_table(stage, "baskets") ~ " group by basket_size"
    )) }}
{% endmacro %}


{# Steps that note the sizes of sparse baskets, if the engine's work table `baskets` has them. #}
{% macro sparse_size_steps(stage) %}
    {{ return(adapter.dispatch("sparse_size_steps", "assoc")(stage)) }}
{% endmacro %}

{% macro default__sparse_size_steps(stage) %}
    {{ return([]) }}
{% endmacro %}

{% macro duckdb__sparse_size_steps(stage) %}
    {% set item_counts %}
    select frequent.itemset_id, counts.size_class, counts.basket_count
    from (
        select code, size_class, count(*) as basket_count
        from (
            select unnest(codes) as code, size_class from {{ assoc.work_table(stage, "baskets") }}
        )
        group by code, size_class
    ) as counts
    inner join {{ assoc.level_table(stage, 1) }} as frequent on frequent.code = counts.code
    {% endset %}
    {% set steps = assoc.histogram_steps(stage, 1) %}
    {% do stage.sizes.update({"item_counts": assoc.work_table(stage, "class_counts")}) %}
    {{ return(steps + assoc.create_steps(stage, "class_counts", item_counts)) }}
{% endmacro %}
