{# PostgreSQL's versions of steps in tails.sql. Unnesting arrays is several times faster
   here than joining baskets to themselves. #}

{% macro postgres__tail_steps(stage) %}
    {{ return(assoc.create_steps(stage, "tails", assoc.array_tails(stage)) + [
        assoc.statement_step("create index on " ~ assoc.work_table(stage, "tails") ~ " (code)")
    ]) }}
{% endmacro %}


{# Numbering an item's baskets also leaves them side by side on disk.
   Output: code, position (among the baskets of that item), tail.
   Grain:  one row per basket and frequent item that has a tail there. #}
{% macro array_tails(stage) %}
select code, row_number() over (partition by code) - 1 as position, tail
from (
    select
        code,
        array_agg(code) over (
            partition by {{ assoc.basket_key(stage.lines) }} order by code desc
            rows between unbounded preceding and 1 preceding
        ) as tail
    from {{ assoc.work_table(stage, "baskets") }}
    where code in (select code from {{ assoc.level_table(stage, 1) }})
) as basket_items
where tail is not null
{% endmacro %}


{% macro postgres__pair_occurrences(stage) %}
select code, unnest(tail) as partner, position
from {{ assoc.work_table(stage, "tails") }}
where cardinality(tail) > 1
    and code in (select code from {{ assoc.work_table(stage, "wanted_pairs") }})
{% endmacro %}


{# Most pairs are rare, so one hash table of them all spills to disk. A table per item stays in
   the CPU's cache. #}
{% macro postgres__pair_counts(stage, slices) %}
select frequent.code, counted.partner, counted.basket_count
from {{ assoc.level_table(stage, 1) }} as frequent
cross join lateral (
    select partner, count(*) as basket_count
    from (
        select unnest(tail) as partner
        from {{ assoc.work_table(stage, "tails") }} as tails
        where tails.code = frequent.code
    ) as partners
    group by partner
    having count(*) >= {{ stage.min_count }}
) as counted
{% endmacro %}
