{# All counts of a run come from one state of the source. A source that is `costly` may change
   between two statements, or takes long to scan, so only one statement reads its rows. That is the
   shape's own, unless `where` or bad_data needs the rows too: then it fills a snapshot, which
   stands in for the source until the shape has stored its lines. #}

{% macro needs_snapshot(source, settings) %}
    {{ return(source.costly and (settings.where or assoc.keeps_bad_data(settings))) }}
{% endmacro %}


{# The columns that the run goes on to read. #}
{% macro snapshot_columns(stage) %}
    {% if assoc.keeps_bad_data(stage.settings) or stage.source.get("skips_empty_rows") %}
        {{ return(stage.columns) }}
    {% endif %}
    {% set roles = stage.roles %}
    {% set used = roles.segment_columns + roles.basket_columns + roles.id_columns
        + roles.customer_columns
        + [roles.item_column, roles.quantity_column, roles.value_column, roles.time_column]
            | select | list
        + ([] if stage.settings.shape in ("lines", "list") else roles.item_columns)
        + assoc.found_columns(stage.columns, stage.source.get("where", {}).get("columns")) %}
    {% set names = used | map(attribute="name") | list %}
    {{ return(stage.columns | selectattr("name", "in", names) | list) }}
{% endmacro %}


{# The rows are counted in a branch of their own, so that the engine can skip what the filter
   leaves out. The columns are numbered, since not every engine stores every name.
   Output: cell_1 ... cell_n, row_count.
   Grain:  one row per row of stage.rows, and with `where` one more, which alone has a row_count. #}
{% macro snapshot_select(stage, columns) %}
select
    {% for column in columns %}
    {{ column.sql }} as cell_{{ loop.index }},
    {% endfor %}
    {{ assoc.count_literal(none) }} as row_count
from {{ stage.rows }} as source_rows
{% if stage.settings.where %}
union all
select {{ "null, " * columns | length }} row_count
from (select count(*) as row_count from {{ stage.source.relation }} as source_rows) as all_rows
{% endif %}
{% endmacro %}


{# The snapshot as a relation with the source's names. #}
{% macro snapshot_rows(table, columns) -%}
    (
        select
            {% for column in columns %}
            cell_{{ loop.index }} as {{ assoc.quote_name(column.name) }}{{ "," if not loop.last }}
            {% endfor %}
        from {{ table }} as stored_rows
        where stored_rows.row_count is null
    )
{%- endmacro %}
