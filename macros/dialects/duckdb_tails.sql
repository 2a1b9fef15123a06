{# DuckDB's versions of the steps in baskets/tails.sql. Unnesting lists is several times faster
   here than joining baskets to themselves. #}

{# Output: codes, sorted and without repeats.
   Grain:  one row per basket. #}
{% macro duckdb__coded_baskets(run) %}
{# Dropping equal neighbours takes a quarter of the time of list_distinct. -1 stands for no code. #}
select list_filter(
    with_repeats, lambda code, place: code > coalesce(with_repeats[place - 1], -1)
) as codes
from (
    select list_sort(list(items.code) filter (items.code is not null)) as with_repeats
    from {{ assoc.usable_lines(run) }} as usable
    left join {{ assoc.work_table(run, "items") }} as items on items.item = usable.item
    group by {{ assoc.basket_key(run, "usable.") }}
)
{% endmacro %}


{% macro duckdb__coded_basket_count(run) %}
select count(*) from {{ assoc.work_table(run, "baskets") }}
{% endmacro %}


{% macro duckdb__tail_lengths(run) %}
select unnest(codes) as code, unnest(range(len(codes) - 1, -1, -1)) as tail_length
from {{ assoc.work_table(run, "baskets") }}
{% endmacro %}


{# Sorted by code, so that an item's baskets have consecutive row ids to serve as positions.
   Output: code, tail.
   Grain:  one row per basket and item that has a tail there. #}
{% macro duckdb__basket_tails(run) %}
select code, codes[place + 1:] as tail
from (
    select codes, unnest(codes) as code, unnest(range(1, len(codes))) as place
    from {{ assoc.spread(assoc.work_table(run, "baskets"), run.engine.threads) }}
    where len(codes) > 1
)
where place is not null
order by code
{% endmacro %}


{% macro duckdb__pair_occurrences(run) %}
select code, unnest(tail) as partner, rowid as position
from {{ assoc.work_table(run, "tails") }}
where len(tail) > 1 and code in (select code from {{ assoc.work_table(run, "wanted_pairs") }})
{% endmacro %}


{# Most pairs are rare, so one hash table of them all outgrows the CPU's cache. A table per slice
   of the sorted tails stays inside it, and is two to three times faster. #}
{% macro duckdb__pair_counts(run, slices) %}
{% for slice in slices %}
{{ "union all" if not loop.first }}
select code, partner, count(*) as basket_count
from (
    select code, unnest(tail) as partner
    from {{ assoc.work_table(run, "tails") }}
    where code between {{ slice.first_code | int }} and {{ slice.last_code | int }}
)
group by code, partner
having count(*) >= {{ run.min_count }}
{% endfor %}
{% endmacro %}
