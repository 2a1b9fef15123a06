{# First phase of a run: learn the source's columns. #}
{% macro describe_source(run, answers) %}
    {{ return(assoc.continue_with(
        assoc.read_source, assoc.describe_steps(run, run.source.relation)
    )) }}
{% endmacro %}


{# Find the named columns, and count the lines of each item. #}
{% macro read_source(run, answers) %}
    {% set basket_columns = [] %}
    {% for name in run.settings.basket or [none] %}
        {% do basket_columns.append(assoc.find_column(answers.columns, "basket", name)) %}
    {% endfor %}
    {% set item_column = assoc.find_column(answers.columns, "item", run.settings.item) %}
    {% if item_column in basket_columns %}
        {{ return(assoc.refuse(
            "`basket` and `item` both name " ~ item_column.name ~ "; they must be different columns."
        )) }}
    {% elif item_column.kind in ("array", "map", "struct") %}
        {{ return(assoc.refuse(
            "The item column " ~ item_column.name ~ " has type " ~ item_column.type
            ~ ", but each row must hold one item."
        )) }}
    {% endif %}

    {% do run.update({"basket_columns": basket_columns, "item_column": item_column}) %}
    {% set lines = assoc.lines_of(run.source.relation, basket_columns, item_column) %}
    {# Lines are scanned a few times. Storing them pays only if the source is costly to scan. #}
    {% set stores = run.source.get("costly", true) %}
    {% do run.update({"lines": assoc.work_table(run, "lines") if stores else "(" ~ lines ~ ")"}) %}
    {{ return(assoc.continue_with(
        assoc.count_lines, assoc.create_steps(run, "lines", lines) if stores else []
    )) }}
{% endmacro %}
