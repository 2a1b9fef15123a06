{# Spark's versions of the steps in tails.sql. Exploding arrays is faster here than joining
   baskets to themselves, and shuffles a row per line, not per pair. #}

{% macro spark__basket_steps(stage) %}
    {{ return(assoc.create_steps(stage, "baskets", assoc.code_arrays(stage))) }}
{% endmacro %}


{# Output: basket_hash, codes (sorted and without repeats), size_class, and basket_size, which is 1
           unless sizes are wanted.
   Grain:  one row per basket. #}
{% macro code_arrays(stage) %}
{% set key = assoc.basket_key(stage.lines, "usable.") %}
{% set size = "size(collect_set(items.code))"
    ~ " + size(collect_set(case when items.code is null then usable.item end))" %}
select baskets.*, {{ assoc.size_class("basket_size") }} as size_class
from (
    select
        {{ assoc.spread_hash(key) }} as basket_hash,
        sort_array(collect_set(items.code)) as codes,
        {{ size if stage.wants_sizes else 1 }} as basket_size
    from {{ assoc.coded_lines(stage) }}
    group by {{ key }}
) as baskets
{% endmacro %}


{% macro spark__whole_baskets(stage) %}
    {{ return(assoc.work_table(stage, "baskets")) }}
{% endmacro %}


{% macro spark__tail_lengths(stage) %}
select posexplode(reverse(codes)) as (tail_length, code), size_class
from {{ assoc.work_table(stage, "baskets") }}
{% endmacro %}


{# Output: basket_hash, code, tail.
   Grain:  one row per basket and item whose tail there has at least `shortest` items. #}
{% macro sliced_tails(stage, shortest) %}
select basket_hash, code, slice(codes, place + 2, size(codes)) as tail
from {{ assoc.work_table(stage, "baskets") }}
lateral view posexplode(codes) as place, code
where place < size(codes) - {{ shortest }}
{% endmacro %}


{# The order is total, so that a task which Spark runs again gives the same positions. #}
{% macro spark__pair_occurrences(stage) %}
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
        from ({{ assoc.sliced_tails(stage, 2) }}) as tails
        inner join {{ assoc.level_table(stage, 1) }} as frequent on frequent.code = tails.code
        where tails.code in (select code from {{ assoc.work_table(stage, "wanted_pairs") }})
    ) as in_lanes
) as positioned
{% endmacro %}


{# Whether one task can hold all the tails of any item, as one array. #}
{% macro partners_fit(stage) %}
    {{ return(stage.most_item_pairs <= 4000000) }}
{% endmacro %}


{# Most pairs are rare, so hashing them all costs more than sorting each item's partners. #}
{% macro spark__pair_counts(stage, slices) %}
{% if assoc.partners_fit(stage) %}
{{ assoc.sorted_pair_counts(stage) }}
{% else %}
select code, partner, count(*) as basket_count
from ({{ assoc.sliced_tails(stage, 1) }}) as tails
lateral view explode(tail) as partner
group by code, partner
having count(*) >= {{ stage.min_count }}
{% endif %}
{% endmacro %}


{# In a sorted array, a partner that occurs n times is found again `gap` places on n - gap times.
   So only frequent pairs leave the array.
   Output: code, partner, basket_count.
   Grain:  one row per frequent pair. #}
{% macro sorted_pair_counts(stage) %}
{% set gap = [stage.min_count - 1, stage.most_item_pairs] | min %}
select code, partner, count(*) + {{ gap }} as basket_count
from (
    select code, sort_array(flatten(collect_list(tail))) as partners
    from ({{ assoc.sliced_tails(stage, 1) }}) as tails
    group by code
) as by_item
lateral view explode(
    filter(partners, (other, place) -> get(partners, place + {{ gap }}) = other)
) as partner
group by code, partner
{% endmacro %}
