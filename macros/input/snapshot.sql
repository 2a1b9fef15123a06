{# All counts of a run come from one state of the source. A source that is `costly` may change
   between two statements, or takes long to scan, so only one statement reads its rows. That is the
   shape's own, unless `where` or bad_data needs the rows too: then it fills the work table
   `snapshot`, which stands in for the source until the shape has stored its lines. #}

{# Result: none. It leaves run.all_rows, the number of rows before `where` if there is one, and
           run.rows, a relation of the rows that meet the plain part of `where`. #}
{% macro start_snapshot(run, answers) %}
    {% set table = assoc.work_table(run, "snapshot") %}
    {% set steps, count = [], assoc.count_source_rows(run) %}
    {% do run.update({"rows": assoc.rows_meeting(run.source.relation, assoc.plain_where(run))}) %}
    {% if run.source.costly and (run.settings.where or assoc.keeps_bad_data(run)) %}
        {% set columns = assoc.snapshot_columns(run) %}
        {% set steps = assoc.in_source_order(
            assoc.create_steps(run, "snapshot", assoc.snapshot_select(run, columns))
        ) %}
        {% set count = "select max(row_count) as row_count from " ~ table %}
        {% do run.update({"rows": assoc.snapshot_rows(table, columns)}) %}
    {% endif %}
    {{ return(assoc.continue_with(
        assoc.finish_snapshot,
        steps + ([assoc.read_step("all_rows", count)] if run.settings.where else [])
    )) }}
{% endmacro %}


{% macro finish_snapshot(run, answers) %}
    {% do run.update({"all_rows": answers.all_rows[0].row_count if answers else none}) %}
    {{ return(assoc.finish_with(run, none)) }}
{% endmacro %}


{% macro has_snapshot(run) %}
    {{ return(run.tables.get("snapshot", false)) }}
{% endmacro %}


{% macro drop_snapshot_steps(run) %}
    {{ return(assoc.drop_steps(run, ["snapshot"] if assoc.has_snapshot(run) else [])) }}
{% endmacro %}


{% macro count_source_rows(run) -%}
    select count(*) as row_count from {{ run.source.relation }} as source_rows
{%- endmacro %}


{# The columns that the run goes on to read. #}
{% macro snapshot_columns(run) %}
    {% if assoc.keeps_bad_data(run) or run.get("ranks_rows") %}
        {{ return(run.columns) }}
    {% endif %}
    {% set used = run.segment_columns + run.basket_columns + run.id_columns
        + [run.item_column, run.quantity_column] | select | list
        + ([] if run.settings.shape in ("lines", "list") else run.item_columns)
        + assoc.found_columns(run.columns, run.source.get("where", {}).get("columns")) %}
    {% set names = used | map(attribute="name") | list %}
    {{ return(run.columns | selectattr("name", "in", names) | list) }}
{% endmacro %}


{# The rows are counted in a branch of their own, so that the engine can skip what the filter
   leaves out. The columns are numbered, since not every engine stores every name.
   Output: cell_1 ... cell_n, row_count.
   Grain:  one row per row of run.rows, and with `where` one more, which alone has a row_count. #}
{% macro snapshot_select(run, columns) %}
select
    {% for column in columns %}
    {{ column.sql }} as cell_{{ loop.index }},
    {% endfor %}
    {{ assoc.count_literal(none) }} as row_count
from {{ run.rows }} as source_rows
{% if run.settings.where %}
union all
select {{ "null, " * columns | length }} row_count
from ({{ assoc.count_source_rows(run) }}) as all_rows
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
