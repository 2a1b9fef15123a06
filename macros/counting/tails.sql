{# The pairs in each basket. An item's tail in a basket is the commoner items beside it.
   These steps are dispatched together: the tables `baskets` and `tails` are theirs alone, and
   DuckDB's versions, which keep lists in them, are in tails_duckdb.sql. #}

{# Steps that make the work table `baskets`. #}
{% macro basket_steps(stage) %}
    {{ return(adapter.dispatch("basket_steps", "assoc")(stage)) }}
{% endmacro %}

{% macro default__basket_steps(stage) %}
    {{ return(assoc.create_steps(stage, "baskets", assoc.coded_baskets(stage))) }}
{% endmacro %}


{# Output: basket_1 ... basket_n, code, which is null for the items that have none.
   Grain:  one row per basket and code. #}
{% macro coded_baskets(stage) %}
select distinct {{ assoc.basket_key(stage.lines, "usable.") }}, items.code
from {{ stage.lines.relation }} as usable
left join {{ assoc.work_table(stage, "items") }} as items on items.item = usable.item
{% endmacro %}


{# A query for the number of baskets. #}
{% macro coded_basket_count(stage) %}
    {{ return(adapter.dispatch("coded_basket_count", "assoc")(stage)) }}
{% endmacro %}

{% macro default__coded_basket_count(stage) %}
select count(*)
from (
    select distinct {{ assoc.basket_key(stage.lines) }}
    from {{ assoc.work_table(stage, "baskets") }}
) as basket_keys
{% endmacro %}


{# Output: code, basket_count, pair_count (the length of all its tails), and block_count, here
           the number of words in a bitmap over the item's baskets.
   Grain:  one row per coded item. #}
{% macro sparse_item_counts(stage) %}
select
    code,
    count(*) as basket_count,
    cast(sum(tail_length) as bigint) as pair_count,
    {{ assoc.int_divide("count(*) + 62", 63) }} as block_count
from ({{ adapter.dispatch("tail_lengths", "assoc")(stage) }}) as tail_lengths
group by code
{% endmacro %}

{% macro default__tail_lengths(stage) %}
select
    code,
    row_number() over (partition by {{ assoc.basket_key(stage.lines) }} order by code desc) - 1
        as tail_length
from {{ assoc.work_table(stage, "baskets") }}
where code is not null
{% endmacro %}


{# Steps that make the work table `tails`, or none if the engine goes on reading `baskets`. #}
{% macro tail_steps(stage) %}
    {{ return(adapter.dispatch("tail_steps", "assoc")(stage)) }}
{% endmacro %}

{% macro default__tail_steps(stage) %}
    {{ return(assoc.create_steps(stage, "tails", assoc.positioned_items(stage))) }}
{% endmacro %}


{# Output: basket_1 ... basket_n, code, position (among the baskets of that item).
   Grain:  one row per basket and frequent item. #}
{% macro positioned_items(stage) %}
{% set key = assoc.basket_key(stage.lines) %}
select {{ key }}, code, {{ assoc.position_in_lane("lane", ["code", "lane"], key) }} as position
from (
    select
        {{ key }},
        baskets.code,
        {{ assoc.lane_of(key, assoc.lane_count("frequent.basket_count")) }} as lane
    from {{ assoc.work_table(stage, "baskets") }} as baskets
    inner join {{ assoc.level_table(stage, 1) }} as frequent on frequent.code = baskets.code
) as basket_items
{% endmacro %}


{# Output: code, partner (a commoner code), position.
   Grain:  one row per pair and basket that holds it. Baskets where the rarer item has a single
           partner may be left out, since they hold no larger itemset that starts with it. #}
{% macro pair_occurrences(stage) %}
    {{ return(adapter.dispatch("pair_occurrences", "assoc")(stage)) }}
{% endmacro %}

{% macro default__pair_occurrences(stage) %}
{% set tails = assoc.work_table(stage, "tails") %}
select rarer.code, commoner.code as partner, rarer.position
from {{ tails }} as rarer
inner join {{ tails }} as commoner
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
select code, partner, count(*) as basket_count
from ({{ assoc.default__pair_occurrences(stage) }}) as occurrences
group by code, partner
having count(*) >= {{ stage.min_count }}
{% endmacro %}
