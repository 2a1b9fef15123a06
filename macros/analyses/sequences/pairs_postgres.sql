{# PostgreSQL's versions of the steps in pairs.sql. #}

{# One hash table of all pairs spills to disk. A table per item stays in the CPU's cache. #}
{% macro postgres__frequent_element_pairs(stage, heads, tails, condition) %}
select items.sequence as head, counted.*
from {{ assoc.level_table(stage, 1) }} as items
cross join lateral (
    select tails.element as tail, count(*) as customer_count
    from {{ heads }} as heads
    cross join lateral (
        select element from {{ tails }} as tails
        where tails.customer = heads.customer and {{ condition }}
        {# This keeps the planner from hashing all of `tails` anew for each item. #}
        offset 0
    ) as tails
    where heads.element = items.sequence
    group by tails.element
    having count(*) >= {{ stage.min_count }}
) as counted
{% endmacro %}


{% macro postgres__pair_index_steps(stage) %}
    {% set statements = [] %}
    {% for name, columns in [
        ("by_item", "element"), ("visit_ranges_1", "customer, last_visit"),
        ("occurrences_1", "element"), ("occurrences_1", "customer, visit, element"),
    ] %}
        {% do statements.append(
            "create index on " ~ assoc.work_table(stage, name) ~ " (" ~ columns ~ ")"
        ) %}
    {% endfor %}
    {{ return(assoc.statement_steps(statements)) }}
{% endmacro %}


{# Redshift has neither lateral joins nor indexes. #}
{% macro redshift__frequent_element_pairs(stage, heads, tails, condition) %}
    {{ return(assoc.default__frequent_element_pairs(stage, heads, tails, condition)) }}
{% endmacro %}


{% macro redshift__pair_index_steps(stage) %}
    {{ return([]) }}
{% endmacro %}
