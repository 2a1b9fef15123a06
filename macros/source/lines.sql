{# The source as lines, the one form that every later stage reads.
   Input:  the source relation, and its basket and item columns from find_column.
   Output: basket_1 ... basket_n, item, has_basket, has_item.
   Grain:  one row per source row. #}
{% macro lines_of(source, basket_columns, item_column) %}
select
    {% for column in basket_columns %}
    {{ assoc.cell_value(column) }} as basket_{{ loop.index }},
    {% endfor %}
    {{ assoc.cell_value(item_column) }} as item,
    not (
        {% for column in basket_columns %}
        {{ "or" if not loop.first }} {{ assoc.is_missing(column) }}
        {% endfor %}
    ) as has_basket
from {{ source }} as source_rows
{% endmacro %}


{# The lines that take part in mining, ready for a from clause.
   Output: basket_1 ... basket_n, item. Repeats are still there. #}
{% macro usable_lines(run) -%}
    (
        select {{ assoc.basket_key(run) }}, item
        from {{ run.lines }} as all_lines
        where {{ "has_basket" if run.totals.rows_without_basket else "true" }}
        {% if run.totals.line_count + run.totals.rows_without_basket < run.totals.rows_read %}
        and not {{ assoc.is_missing(run.item) }}
        {% endif %}
    )
{%- endmacro %}


{# The basket key's columns, as a select or group by list. #}
{% macro basket_key(run, prefix="") %}
    {{ return(assoc.numbered(prefix ~ "basket_#", run.basket_columns | length)) }}
{% endmacro %}
