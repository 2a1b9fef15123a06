{# The candidates of two items are counted straight from the customers, since most never occur. #}

{# Counting a pair in a hash table costs about five lookups. #}
{% macro pair_cost(pair_count) %}
    {{ return(5 * pair_count) }}
{% endmacro %}


{# After some steps, count the pairs. Rows that come an item at a time keep that item's counts in
   the CPU's cache. #}
{% macro start_pairs(stage, totals, steps) %}
    {% set by_item = "select * from " ~ assoc.work_table(stage, "visit_ranges_1")
        ~ " order by element" %}
    {% set ready = steps + assoc.create_steps(stage, "by_item", by_item)
        + assoc.pair_index_steps(stage) %}
    {{ return(
        assoc.try_common_pairs(stage, ready) if assoc.needs_common_pairs(stage, totals.lookups)
        else assoc.count_joined(stage, ready + assoc.joining_steps(stage, 2))
    ) }}
{% endmacro %}


{# Steps that make the work table `joined`. #}
{% macro pair_steps(stage) %}
    {{ return(
        assoc.as_written(assoc.create_steps(stage, "joined", assoc.pair_candidates(stage)))
        + assoc.drop_steps(stage, ["by_item"])
    ) }}
{% endmacro %}


{# Output: the candidates' columns, less `sequence`. Items in one visit are counted by visits. #}
{% macro pair_candidates(stage) %}
{% set occurrences = assoc.work_table(stage, "occurrences_1") %}
select head, tail, head as prefix, tail as element, tail as code, true as is_new, customer_count
from ({{ assoc.pairs_across_visits(
    stage, assoc.work_table(stage, "by_item"), "last_visit", "> heads.first_visit"
) }}) as in_turn
where {{ "false" if stage.settings.max_elements == 1 else "true" }}
{% if stage.settings.max_element_size != 1 %}
union all
select head, tail, 0, cast(null as integer), tail, false, customer_count
from ({{ assoc.frequent_element_pairs(
    stage, occurrences, occurrences, "tails.visit = heads.visit and tails.element > heads.element"
) }}) as at_once
{% endif %}
{% endmacro %}


{# Input:  some rows of visit_ranges_1, and a test that a column of its other rows must meet.
   Output: frequent_element_pairs for those two tables. #}
{% macro pairs_across_visits(stage, heads, column, test) %}
    {{ return(adapter.dispatch("pairs_across_visits", "assoc")(stage, heads, column, test)) }}
{% endmacro %}

{% macro default__pairs_across_visits(stage, heads, column, test) %}
    {{ return(assoc.frequent_element_pairs(
        stage, heads, assoc.work_table(stage, "visit_ranges_1"), "tails." ~ column ~ " " ~ test
    )) }}
{% endmacro %}


{# Input:  two tables of (element, customer, ...), and a condition on a row of `heads` and one of
           `tails` that are of one customer.
   Output: head, tail, customer_count (how often they meet it).
   Grain:  one row per two elements that meet it often enough. #}
{% macro frequent_element_pairs(stage, heads, tails, condition) %}
    {{ return(adapter.dispatch("frequent_element_pairs", "assoc")(
        stage, heads, tails, condition
    )) }}
{% endmacro %}

{% macro default__frequent_element_pairs(stage, heads, tails, condition) %}
select heads.element as head, tails.element as tail, count(*) as customer_count
from {{ assoc.streamed(heads, "element") }} as heads
inner join {{ tails }} as tails on tails.customer = heads.customer and {{ condition }}
group by heads.element, tails.element
having count(*) >= {{ stage.min_count }}
{% endmacro %}


{# Steps that prepare the tables for that. #}
{% macro pair_index_steps(stage) %}
    {{ return(adapter.dispatch("pair_index_steps", "assoc")(stage)) }}
{% endmacro %}

{% macro default__pair_index_steps(stage) %}
    {{ return([]) }}
{% endmacro %}
