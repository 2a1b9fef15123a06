{# The pairs in each basket. An item's tail in a basket is the commoner items beside it.
   These steps are dispatched together: the tables `baskets` and `tails` are theirs alone, and
   the versions that keep lists in them are in a file per engine. #}

{# Steps that make the work table `baskets`. #}
{% macro basket_steps(stage) %}
    {{ return(adapter.dispatch("basket_steps", "assoc")(stage)) }}
{% endmacro %}

{% macro default__basket_steps(stage) %}
    {{ return(assoc.create_steps(stage, "baskets", assoc.coded_baskets(stage))) }}
{% endmacro %}


{# Output: basket_1 ... basket_n, code, which is null for the items that have none. If sizes are
           wanted, those are kept apart by rare_item.
   Grain:  one row per basket and code, or rare item. #}
{% macro coded_baskets(stage) %}
select distinct {{ assoc.basket_key(stage.lines, "usable.") }}, items.code
    {{ ", case when items.code is null then usable.item end as rare_item" if stage.wants_sizes }}
from {{ assoc.coded_lines(stage) }}
{% endmacro %}


{# The lines as `usable`, with their codes in `items`, for a from clause. An engine on one machine
   can number the items that have none too, with negative codes, to count them in its lists. #}
{% macro coded_lines(stage, numbers_rare=false) %}
{{ stage.lines.relation }} as usable
left join {{ "(" ~ assoc.all_item_codes(stage, "-place") ~ ")" if numbers_rare
    else assoc.work_table(stage, "items") }} as items on items.item = usable.item
{% endmacro %}


{# A relation with a row per basket, which has basket_size if that is wanted. #}
{% macro whole_baskets(stage) %}
    {{ return(adapter.dispatch("whole_baskets", "assoc")(stage)) }}
{% endmacro %}

{% macro default__whole_baskets(stage) %}
(
    select count(*) as basket_size
    from {{ assoc.work_table(stage, "baskets") }}
    group by {{ assoc.basket_key(stage.lines) }}
)
{% endmacro %}


{# Output: code, size_class if sizes are wanted, basket_count, pair_count (the length of all tails).
   Grain:  one row per coded item, and class in which it has a basket. #}
{% macro tail_counts(stage) %}
{% set key = "code, size_class" if stage.wants_sizes else "code" %}
select {{ key }}, count(*) as basket_count, cast(sum(tail_length) as bigint) as pair_count
from ({{ adapter.dispatch("tail_lengths", "assoc")(stage) }}) as tail_lengths
group by {{ key }}
{% endmacro %}

{% macro default__tail_lengths(stage) %}
{% set basket = "partition by " ~ assoc.basket_key(stage.lines) %}
select * from (
    select
        code,
        row_number() over ({{ basket }} order by coalesce(code, -1) desc) - 1 as tail_length,
        {{ assoc.size_class("count(*) over (" ~ basket ~ ")") }} as size_class
    from {{ assoc.work_table(stage, "baskets") }}
) as members
where code >= 0
{% endmacro %}


{# Steps that make the work table `tails`, or none if the engine goes on reading `baskets`. Where
   tables are files, as in Spark, slicing tails twice is quicker than writing them. #}
{% macro tail_steps(stage) %}
    {{ return(adapter.dispatch("tail_steps", "assoc")(stage)) }}
{% endmacro %}

{% macro default__tail_steps(stage) %}
    {{ return([]) }}
{% endmacro %}


{# Output: basket_1 ... basket_n, code, and the item's basket_count.
   Grain:  one row per basket and frequent item. #}
{% macro frequent_members(stage) %}
select {{ assoc.basket_key(stage.lines) }}, baskets.code, frequent.basket_count
from {{ assoc.work_table(stage, "baskets") }} as baskets
inner join {{ assoc.level_table(stage, 1) }} as frequent on frequent.code = baskets.code
{% endmacro %}


{# Output: basket_1 ... basket_n, code, position (among the baskets of that item).
   Grain:  one row per basket and frequent item. #}
{% macro positioned_items(stage) %}
{% set key = assoc.basket_key(stage.lines) %}
select {{ key }}, code, {{ assoc.position_in_lane("lane", ["code", "lane"], key) }} as position
from (
    select {{ key }}, code, {{ assoc.lane_of(key, assoc.lane_count("basket_count")) }} as lane
    from ({{ assoc.frequent_members(stage) }}) as members
) as basket_items
{% endmacro %}


{# Output: code, partner (a commoner code), position.
   Grain:  one row per pair and basket that holds it. Baskets where the rarer item has a single
           partner may be left out, since they hold no larger itemset that starts with it. #}
{% macro pair_occurrences(stage) %}
    {{ return(adapter.dispatch("pair_occurrences", "assoc")(stage)) }}
{% endmacro %}

{% macro default__pair_occurrences(stage) %}
select rarer.code, commoner.code as partner, rarer.position
from {{ assoc.basket_pairs(stage, assoc.positioned_items(stage)) }}
{% endmacro %}


{# Each row of `rarer` with the commoner items of its basket, for a from clause. #}
{% macro basket_pairs(stage, rarer) %}
({{ rarer }}) as rarer
inner join ({{ assoc.frequent_members(stage) }}) as commoner
    on {{ assoc.same_basket(stage.lines, "commoner", "rarer") }}
    and commoner.code > rarer.code
{% endmacro %}


{# Steps whose answer "slices", if they give one, divides the counting of pairs into parts. #}
{% macro slice_steps(stage) %}
    {{ return(adapter.dispatch("slice_steps", "assoc")(stage)) }}
{% endmacro %}

{% macro default__slice_steps(stage) %}
    {{ return([]) }}
{% endmacro %}


{# Output: code, partner, basket_count.
   Grain:  one row per frequent pair. #}
{% macro pair_counts(stage, slices) %}
    {{ return(adapter.dispatch("pair_counts", "assoc")(stage, slices)) }}
{% endmacro %}

{% macro default__pair_counts(stage, slices) %}
select rarer.code, commoner.code as partner, count(*) as basket_count
from {{ assoc.basket_pairs(stage, assoc.frequent_members(stage)) }}
group by rarer.code, commoner.code
having count(*) >= {{ stage.min_count }}
{% endmacro %}
