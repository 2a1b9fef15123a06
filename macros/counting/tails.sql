{# The pairs in each basket. An item's tail in a basket is the commoner items beside it.
   These steps are dispatched together: the tables `baskets` and `tails` are theirs alone, and
   DuckDB's versions, which keep lists in them, are in dialects/duckdb_tails.sql. #}

{# Steps that make the work table `baskets`. #}
{% macro basket_steps(run) %}
    {{ return(adapter.dispatch("basket_steps", "assoc")(run)) }}
{% endmacro %}

{% macro default__basket_steps(run) %}
    {{ return(assoc.create_steps(run, "baskets", assoc.coded_baskets(run))) }}
{% endmacro %}


{# Output: basket_1 ... basket_n, code, which is null for the items that have none.
   Grain:  one row per basket and code. #}
{% macro coded_baskets(run) %}
select distinct {{ assoc.basket_key(run, "usable.") }}, items.code
from {{ run.lines }} as usable
left join {{ assoc.work_table(run, "items") }} as items on items.item = usable.item
{% endmacro %}


{# A query for the number of baskets. #}
{% macro coded_basket_count(run) %}
    {{ return(adapter.dispatch("coded_basket_count", "assoc")(run)) }}
{% endmacro %}

{% macro default__coded_basket_count(run) %}
select count(*)
from (
    select distinct {{ assoc.basket_key(run) }} from {{ assoc.work_table(run, "baskets") }}
) as basket_keys
{% endmacro %}


{# Output: code, basket_count, pair_count (the length of all its tails), and block_count, here
           the number of words in a bitmap over the item's baskets.
   Grain:  one row per coded item. #}
{% macro sparse_item_counts(run) %}
select
    code,
    count(*) as basket_count,
    cast(sum(tail_length) as bigint) as pair_count,
    {{ assoc.int_divide("count(*) + 62", 63) }} as block_count
from ({{ adapter.dispatch("tail_lengths", "assoc")(run) }}) as tail_lengths
group by code
{% endmacro %}

{% macro default__tail_lengths(run) %}
select
    code,
    row_number() over (partition by {{ assoc.basket_key(run) }} order by code desc) - 1
        as tail_length
from {{ assoc.work_table(run, "baskets") }}
where code is not null
{% endmacro %}


{# Steps that make the work table `tails`, or none if the engine goes on reading `baskets`. #}
{% macro tail_steps(run) %}
    {{ return(adapter.dispatch("tail_steps", "assoc")(run)) }}
{% endmacro %}

{% macro default__tail_steps(run) %}
    {{ return(assoc.create_steps(run, "tails", assoc.positioned_holdings(run))) }}
{% endmacro %}


{# Output: basket_1 ... basket_n, code, position (among the baskets of that item).
   Grain:  one row per basket and frequent item. #}
{% macro positioned_holdings(run) %}
{% set key = assoc.basket_key(run) %}
select {{ key }}, code, {{ assoc.position_in_lane("lane", ["code", "lane"], key) }} as position
from (
    select
        {{ key }},
        baskets.code,
        {{ assoc.lane_of(key, assoc.lane_count("frequent.basket_count")) }} as lane
    from {{ assoc.work_table(run, "baskets") }} as baskets
    inner join {{ assoc.level_table(run, 1) }} as frequent on frequent.code = baskets.code
) as holdings
{% endmacro %}


{# Output: code, partner (a commoner code), position.
   Grain:  one row per pair and basket that holds it. Baskets where the rarer item has a single
           partner may be left out, since they hold no larger itemset that starts with it. #}
{% macro pair_occurrences(run) %}
    {{ return(adapter.dispatch("pair_occurrences", "assoc")(run)) }}
{% endmacro %}

{% macro default__pair_occurrences(run) %}
{% set tails = assoc.work_table(run, "tails") %}
select rarer.code, commoner.code as partner, rarer.position
from {{ tails }} as rarer
inner join {{ tails }} as commoner
    on {{ assoc.same_basket(run, "commoner", "rarer") }}
    and commoner.code > rarer.code
{% endmacro %}


{# Steps that may answer "slices" with parts in which to count the pairs. #}
{% macro slice_steps(run) %}
    {{ return(adapter.dispatch("slice_steps", "assoc")(run)) }}
{% endmacro %}

{% macro default__slice_steps(run) %}
    {{ return([]) }}
{% endmacro %}


{# Output: code, partner, basket_count.
   Grain:  one row per frequent pair. #}
{% macro pair_counts(run, slices) %}
    {{ return(adapter.dispatch("pair_counts", "assoc")(run, slices)) }}
{% endmacro %}

{% macro default__pair_counts(run, slices) %}
select code, partner, count(*) as basket_count
from ({{ assoc.default__pair_occurrences(run) }}) as occurrences
group by code, partner
having count(*) >= {{ run.min_count }}
{% endmacro %}
