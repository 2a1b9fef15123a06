{# Shape `rows`: a basket's items are spread over columns, with blanks at the end. A file without a
   header comes as one column of arrays instead. #}
{% macro padded_stage() %}
    {{ return(assoc.shape_stage(assoc.read_padded)) }}
{% endmacro %}


{% macro read_padded(stage) %}
    {% set columns = stage.roles.item_columns %}
    {% if columns | length == 1 and columns[0].kind == "array" %}
        {% do stage.update({"roles": dict(stage.roles, item_column=columns[0])}) %}
        {{ return(assoc.read_nested(stage, columns[0])) }}
    {% endif %}

    {# A column of nothing but blanks has no say in the items' type, but may have any type. #}
    {% set is_uniform = columns | map(attribute="type") | unique | list | length == 1 %}
    {# Words for no value are stored, so that line_steps can count them. #}
    {% set cells, items = [], [] %}
    {% for column in columns %}
        {% set value = column.sql if is_uniform else assoc.plain_text(column) %}
        {% do cells.append(assoc.or_null(dict(column, missing=none), value)) %}
        {% do items.append(assoc.or_null(
            assoc.with_missing_words(column, assoc.missing_items(stage.settings)), column.sql
        )) %}
    {% endfor %}
    {% set steps = assoc.row_steps(stage, cells, assoc.all_null(items)) %}
    {% set stored = assoc.numbered("cell_#", cells | length).split(", ") %}
    {{ return(assoc.continue_with(assoc.finish_rows, steps + assoc.line_steps(
        stage, assoc.cell_lines(stage, stored), columns[0].type if is_uniform else "text"
    ))) }}
{% endmacro %}
