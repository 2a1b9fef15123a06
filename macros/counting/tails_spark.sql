{# Spark's versions of the steps in baskets/tails.sql. Exploding arrays is faster here than joining
   baskets to themselves, and shuffles a row per line, not per pair. #}

{% macro spark__basket_steps(run) %}
    {{ return(assoc.create_steps(run, "baskets", assoc.code_arrays(run))) }}
{% endmacro %}


{# Output: basket_hash, codes (sorted and without repeats).
   Grain:  one row per basket. #}
{% macro code_arrays(run) %}
{% set key = assoc.basket_key(run, "usable.") %}
select {{ assoc.spread_hash(key) }} as basket_hash, sort_array(collect_set(items.code)) as codes
from {{ run.lines }} as usable
left join {{ assoc.work_table(run, "items") }} as items on items.item = usable.item
group by {{ key }}
{% endmacro %}


{% macro spark__coded_basket_count(run) %}
select count(*) from {{ assoc.work_table(run, "baskets") }}
{% endmacro %}


{% macro spark__tail_lengths(run) %}
select posexplode(reverse(codes)) as (tail_length, code)
from {{ assoc.work_table(run, "baskets") }}
{% endmacro %}


{# Tails are sliced twice from `baskets`, which is quicker than writing them to Parquet. #}
{% macro spark__tail_steps(run) %}
    {{ return([]) }}
{% endmacro %}


{# Output: basket_hash, code, tail.
   Grain:  one row per basket and item whose tail there has at least `shortest` items. #}
{% macro sliced_tails(run, shortest) %}
select basket_hash, code, slice(codes, place + 2, size(codes)) as tail
from {{ assoc.work_table(run, "baskets") }}
lateral view posexplode(codes) as place, code
where place < size(codes) - {{ shortest }}
{% endmacro %}


{# The order is total, so that a task which Spark runs again gives the same positions. #}
{% macro spark__pair_occurrences(run) %}
select code, explode(tail) as partner, position
from (
    select
        code,
        tail,
        {{ assoc.position_in_lane("lane", ["code", "lane"], "basket_hash, tail") }} as position
    from (
        select
            tails.*,
            {{ assoc.modulo("basket_hash", assoc.lane_count("frequent.basket_count")) }} as lane
        from ({{ assoc.sliced_tails(run, 2) }}) as tails
        inner join {{ assoc.level_table(run, 1) }} as frequent on frequent.code = tails.code
        where tails.code in (select code from {{ assoc.work_table(run, "wanted_pairs") }})
    ) as in_lanes
) as positioned
{% endmacro %}


{# Whether one task can hold all the tails of any item, as one array. #}
{% macro partners_fit(run) %}
    {{ return(run.most_item_pairs <= 4000000) }}
{% endmacro %}


{# Most pairs are rare, so hashing them all costs more than sorting each item's partners. #}
{% macro spark__pair_counts(run, slices) %}
{% if assoc.partners_fit(run) %}
{{ assoc.sorted_pair_counts(run) }}
{% else %}
select code, partner, count(*) as basket_count
from ({{ assoc.sliced_tails(run, 1) }}) as tails
lateral view explode(tail) as partner
group by code, partner
having count(*) >= {{ run.min_count }}
{% endif %}
{% endmacro %}


{# In a sorted array, a partner that occurs n times is found again `gap` places on n - gap times.
   So only frequent pairs leave the array.
   Output: code, partner, basket_count.
   Grain:  one row per frequent pair. #}
{% macro sorted_pair_counts(run) %}
{% set gap = [run.min_count - 1, run.most_item_pairs] | min %}
select code, partner, count(*) + {{ gap }} as basket_count
from (
    select code, sort_array(flatten(collect_list(tail))) as partners
    from ({{ assoc.sliced_tails(run, 1) }}) as tails
    group by code
) as by_item
lateral view explode(
    filter(partners, (other, place) -> get(partners, place + {{ gap }}) = other)
) as partner
group by code, partner
{% endmacro %}
