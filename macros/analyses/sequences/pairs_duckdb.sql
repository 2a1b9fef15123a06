{# DuckDB's version of a step in pairs.sql. Where customers have many items, unnesting a list of
   them and counting the pairs in parts takes half the time of a join. #}

{% macro duckdb__pairs_across_visits(stage, heads, column, test) %}
    {% set parts = assoc.pair_parts(stage) %}
    {{ return(
        assoc.listed_pairs(stage, heads, column, test, parts) if parts > 1
        else assoc.default__pairs_across_visits(stage, heads, column, test)
    ) }}
{% endmacro %}


{# The counts of a part stay in the CPU's cache, but each part holds its own copy of the lists, and
   lists that are being gathered cannot spill to disk. #}
{% macro pair_parts(stage) %}
    {% set lines, memory = stage.lines.line_count, assoc.usable_memory(stage) %}
    {{ return([16, stage.levels[1].lookups // (10 * lines), memory // (64 * lines)] | min) }}
{% endmacro %}


{# Output: pairs_across_visits, with the heads cut into this many parts. #}
{% macro listed_pairs(stage, heads, column, test, parts) %}
with lists as materialized (
    select customer, list({'element': element, 'visit': {{ column }} }) as members
    from {{ assoc.work_table(stage, "visit_ranges_1") }}
    group by customer
)
{% for part in range(parts) %}
{{ "union all" if not loop.first }}
select element as head, member.element as tail, count(*) as customer_count
from (
    select heads.*, unnest(members) as member
    from (select * from {{ heads }} where element % {{ parts }} = {{ part }}) as heads
    inner join lists on lists.customer = heads.customer
) as heads
where member.visit {{ test }}
group by 1, 2
having count(*) >= {{ stage.min_count }}
{% endfor %}
{% endmacro %}
