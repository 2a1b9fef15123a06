{# What the level loop knows and later stages cannot recount.
   Output: the first columns of the summary table.
   Grain:  one row. #}
{% macro run_record(run, advice) %}
select
    {{ assoc.source_record(run) }},
    {{ assoc.double_literal(run.support.get("min_support") or run.min_count / run.basket_count) }}
        as min_support,
    {{ assoc.count_literal(run.min_count) }} as min_count,
    {{ assoc.count_literal(run.settings.max_size) }} as max_size,
    {{ assoc.count_literal(run.levels | sum(attribute="itemsets")) }} as itemset_count,
    {{ assoc.count_array(run.levels | map(attribute="candidates")) }} as candidates_per_level,
    {{ assoc.count_array(run.levels | map(attribute="itemsets")) }} as itemsets_per_level,
    {{ run.stopped_at_max_size | lower }} as stopped_at_max_size,
    {{ assoc.text_literal(advice) }} as advice
{% endmacro %}


{# The columns that say what was read, for a select list. #}
{% macro source_record(run) %}
{% set totals = run.totals %}
    1 as format_version,
    {{ assoc.text_literal(run.source.name) }} as source,
    {{ assoc.text_literal(run.basket_columns | map(attribute="name") | join(", ")) }} as basket,
    {{ assoc.text_literal(run.item_column.name) }} as item
    {%- for name, count in {
        "rows_read": totals.rows_read,
        "rows_removed": totals.rows_read - totals.line_count,
        "rows_without_basket": totals.rows_without_basket,
        "rows_without_item": totals.rows_read - totals.line_count - totals.rows_without_basket,
        "total_basket_count": run.basket_count,
        "item_count": totals.item_count,
    }.items() %},
    {{ assoc.count_literal(count) }} as {{ name }}
    {%- endfor %}
{% endmacro %}


{% macro count_array(counts) %}
    {% set literals = [] %}
    {% for count in counts %}
        {% do literals.append(assoc.count_literal(count)) %}
    {% endfor %}
    {{ return(assoc.array_of(literals | join(", "))) }}
{% endmacro %}
