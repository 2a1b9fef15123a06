{# DuckDB's versions of the steps in tails.sql. Unnesting lists is several times faster
   here than joining baskets to themselves. #}

{# Lists that are being gathered cannot spill to disk, so a large source is read in batches. #}
{% macro duckdb__basket_steps(stage) %}
    {% set batches = 1 + 32 * stage.lines.line_count // assoc.usable_memory(stage) %}
    {{ return(assoc.batched_steps(stage, "baskets", assoc.code_lists, batches)) }}
{% endmacro %}


{# Output: codes, sorted and without repeats, and if they are wanted basket_size and size_class.
   Grain:  one row per basket of the batch. #}
{% macro code_lists(stage, batch, batches) %}
{% if stage.wants_sizes %}
select
    list_filter(with_rare, lambda code: code >= 0) as codes,
    cast(len(with_rare) as integer) as basket_size,
    cast({{ assoc.size_class("len(with_rare)") }} as utinyint) as size_class
from ({{ assoc.distinct_codes(stage, batch, batches) }}) as baskets (with_rare)
{% else %}
{{ assoc.distinct_codes(stage, batch, batches) }}
{% endif %}
{% endmacro %}


{# Output: codes, sorted and without repeats.
   Grain:  one row per basket of the batch. #}
{% macro distinct_codes(stage, batch, batches) %}
{# Short codes spare a large source a third of its memory, but slow a small one a little. #}
{% set item_count = stage.lines.item_count if stage.wants_sizes else stage.coded.item_count %}
{% set is_short = item_count < 2 ** 15 and assoc.has_many_lines(stage) %}
{# Dropping equal neighbours takes a quarter of the time of list_distinct. #}
select list_filter(
    with_repeats, lambda code, place: code is distinct from with_repeats[place - 1]
) as codes
from (
    select list_sort(
        list(cast(items.code as {{ "smallint" if is_short else "integer" }}))
        {{ "filter (items.code is not null)" if not stage.wants_sizes }}
    ) as with_repeats
    from {{ assoc.coded_lines(stage, stage.wants_sizes) }}
    {% if batches > 1 %}
    where {{ assoc.lane_of(assoc.basket_key(stage.lines, "usable."), batches) }} = {{ batch }}
    {% endif %}
    group by {{ assoc.basket_key(stage.lines, "usable.") }}
)
{% endmacro %}


{% macro has_many_lines(stage) %}
    {{ return(stage.coded.line_count > 5000000) }}
{% endmacro %}


{% macro duckdb__whole_baskets(stage) %}
    {{ return(assoc.work_table(stage, "baskets")) }}
{% endmacro %}


{# DuckDB shares out a large table by itself, and each part of a spread one would scan it all. #}
{% macro duckdb__tail_lengths(stage) %}
{% set baskets = assoc.work_table(stage, "baskets") %}
select unnest(codes) as code, unnest(range(len(codes) - 1, -1, -1)) as tail_length
    {{ ", size_class" if stage.wants_sizes }}
from {{ baskets if assoc.has_many_lines(stage) else assoc.spread(stage, baskets) }}
{% endmacro %}


{# A sort that outgrows memory takes twice as long, so baskets are sorted a batch at a time. #}
{% macro duckdb__tail_steps(stage) %}
    {% set bytes = 64 * stage.coded.line_count + 8 * stage.pair_count %}
    {% set batches = [1 + bytes // (200 * 2 ** 20), 100] | min %}
    {% set steps = assoc.batched_steps(stage, "tails", assoc.sorted_tails, batches) %}
    {# The optimizer slows this sort by a third, but batches need it to skip each other's rows. #}
    {{ return(assoc.as_written(steps) if batches == 1 else steps) }}
{% endmacro %}


{# Sorted by code, so that an item's baskets have consecutive row ids to serve as positions.
   Output: code, tail.
   Grain:  one row per basket of the batch, and item that has a tail there. #}
{% macro sorted_tails(stage, batch, batches) %}
{% set baskets = assoc.work_table(stage, "baskets") %}
select code, codes[place + 1:] as tail
from (
    select codes, unnest(codes) as code, unnest(range(1, len(codes))) as place
    {% if batches == 1 %}
    from {{ assoc.spread(stage, baskets) }}
    {% else %}
    {# The last range is open, since row ids do not start at 0 inside a transaction. #}
    from (
        select codes from {{ baskets }}
        where rowid >= {{ stage.lines.basket_count * batch // batches }}
        {% if batch < batches - 1 %}
            and rowid < {{ stage.lines.basket_count * (batch + 1) // batches }}
        {% endif %}
    )
    {% endif %}
    where len(codes) > 1
)
where place is not null
order by code
{% endmacro %}


{% macro duckdb__pair_occurrences(stage) %}
select code, unnest(tail) as partner, rowid as position
from {{ assoc.work_table(stage, "tails") }}
where len(tail) > 1 and code in (select code from {{ assoc.work_table(stage, "wanted_pairs") }})
{% endmacro %}


{% macro duckdb__slice_steps(stage) %}
    {{ return([assoc.read_step("slices", assoc.pair_slices(stage))]) }}
{% endmacro %}


{# Cut the items into runs of codes that are the rarer item of about equally many pairs.
   Output: first_code, last_code, pair_count.
   Grain:  one row per slice, in order. #}
{% macro pair_slices(stage) %}
{% set per_slice = [300000, stage.pair_count // 100] | max %}
select min(code) as first_code, max(code) as last_code, sum(pair_count) as pair_count
from (
    select
        code,
        pair_count,
        sum(pair_count) over (order by code rows between unbounded preceding and current row)
            as pairs_so_far
    from {{ assoc.sparse_item_counts(stage) }} as item_counts
) as running
group by floor(pairs_so_far / {{ per_slice }})
order by first_code
{% endmacro %}


{# Most pairs are rare, so one hash table of them all outgrows the CPU's cache. A table per slice
   of the sorted tails stays inside it, and is two to three times faster. #}
{% macro duckdb__pair_counts(stage, slices) %}
{% for slice in slices %}
{{ "union all" if not loop.first }}
select code, partner, count(*) as basket_count
from (
    select code, unnest(tail) as partner
    from {{ assoc.work_table(stage, "tails") }}
    where code between {{ slice.first_code | int }} and {{ slice.last_code | int }}
)
group by code, partner
having count(*) >= {{ stage.min_count }}
{% endfor %}
{% endmacro %}
