{# Each shape is a stage that turns the rows of a source into lines.
   Result: {lines, roles, totals, item_type, lacks_items, keyed_rows, table}, where table is what
           table.sql says of its cells, or none. The others are as in the state below. #}
{% macro shape_stage(start, own_state={}) %}
    {{ return({
        "start": start,
        "arguments": {
            "source": "The source, as source_stage takes it.",
            "settings": "The settings of the source.",
            "roles": "The columns by their use. A shape may find out more about them.",
            "rows": "A relation of the source's rows that meet `where`.",
        },
        "state": dict({
            "keyed_rows": "A relation with the basket key of each of those rows, removed or not.",
            "lacks_items": "SQL that is true where a row of the source has no items.",
            "cell_count": "The number of cells in the work table `rows` (see basket_rows.sql).",
            "item_type": "The SQL type of the items.",
            "relation": "The relation of the lines.",
            "totals": "The numbers of rows kept and removed, and of lines and items.",
        }, **own_state),
    }) }}
{% endmacro %}


{% macro stage_of_shape(settings) %}
    {% if settings.shape == "lines" and not settings.quantity %}
        {{ return(assoc.lines_stage) }}
    {% endif %}
    {{ return({
        "lines": assoc.quantities_stage, "list": assoc.lists_stage, "rows": assoc.padded_stage,
        "onehot": assoc.onehot_stage, "table": assoc.table_stage,
    }[settings.shape]) }}
{% endmacro %}


{# End a shape whose items are counted in the work table item_counts. The keywords are further
   fields of its lines. #}
{% macro finish_shape(stage, table=none) %}
    {% set lines = assoc.new_lines(
        stage.roles, stage.relation, assoc.work_table(stage, "item_counts"), stage.totals
    ) %}
    {% for field, columns in {
        "customers": assoc.customer_key(lines), "times": stage.roles.time_column and "time_value"
    }.items() if columns %}
        {% do lines.update({field:
            "(select " ~ assoc.basket_row_key(stage) ~ ", " ~ columns ~ " from "
            ~ stage.keyed_rows ~ " as keyed_rows where has_basket)"
        }) %}
    {% endfor %}
    {{ return(assoc.finish_with({
        "lines": dict(lines, **kwargs),
        "roles": stage.roles,
        "totals": stage.totals,
        "item_type": stage.item_type,
        "lacks_items": stage.lacks_items,
        "keyed_rows": stage.keyed_rows,
        "table": table,
    })) }}
{% endmacro %}


{# The rows of the source, for a from clause. #}
{% macro source_rows(stage) -%}
    {{ stage.rows }} as source_rows
{%- endmacro %}
