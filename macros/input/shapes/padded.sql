{# Shape `rows`: a basket's items are spread over columns, with blanks at the end. A file without a
   header comes as one column of arrays instead. #}
{% macro read_padded(run) %}
    {% set columns = run.item_columns %}
    {% if columns | length == 1 and columns[0].kind == "array" %}
        {% do run.update({"item_column": columns[0]}) %}
        {{ return(assoc.read_lists(run)) }}
    {% endif %}

    {# A column of nothing but blanks has no say in the items' type, but may have any type. #}
    {% set is_uniform = columns | map(attribute="type") | unique | list | length == 1 %}
    {% do run.update({"item_type": columns[0].type if is_uniform else "text"}) %}
    {% set cells = [] %}
    {% for column in columns %}
        {% do cells.append(
            assoc.or_null(column, column.sql if is_uniform else assoc.plain_text(column))
        ) %}
    {% endfor %}
    {% set steps = assoc.row_steps(run, cells, assoc.all_null(cells)) %}
    {% set items = assoc.numbered("cell_#", cells | length).split(", ") %}
    {{ return(assoc.finish_rows(
        run, assoc.unpivoted(run, items), columns[0].kind if is_uniform else "text", steps
    )) }}
{% endmacro %}
