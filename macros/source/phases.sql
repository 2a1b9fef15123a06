{# Open the source: find the named columns, and count the lines of each item.
   Result: none. It leaves run.lines, run.totals and the work table item_lines. #}
{% macro describe_source(run, answers) %}
    {{ return(assoc.continue_with(
        assoc.read_source, assoc.opening_steps(run) + assoc.describe_steps(run, run.source.relation)
    )) }}
{% endmacro %}


{% macro read_source(run, answers) %}
    {% do assoc.note_engine(run, answers) %}
    {% set columns = assoc.described_columns(answers.columns) %}
    {% set basket_columns = [] %}
    {% for name in run.settings.basket or [none] %}
        {% do basket_columns.append(assoc.find_column(columns, "basket", name)) %}
    {% endfor %}
    {% set item_column = assoc.find_column(columns, "item", run.settings.item) %}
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

    {% do run.update({"basket_columns": basket_columns, "item_column": item_column, "item": dict(item_column, sql="item")}) %}
    {% set lines = assoc.lines_of(run.source.relation, basket_columns, item_column) %}
    {# Lines are scanned a few times. Storing them pays only if the source is costly to scan. #}
    {% set stores = run.source.costly %}
    {% do run.update({"lines": assoc.work_table(run, "lines") if stores else "(" ~ lines ~ ")"}) %}
    {{ return(assoc.continue_with(assoc.check_lines,
        (assoc.create_steps(run, "lines", lines) if stores else [])
        + assoc.create_steps(run, "item_lines", assoc.item_lines(run))
        + [assoc.read_step("totals", assoc.line_totals(run))]
    )) }}
{% endmacro %}


{% macro check_lines(run, answers) %}
    {% do run.update({"totals": assoc.counts_of(answers.totals[0])}) %}
    {% if not run.totals.rows_read %}
        {{ return(assoc.refuse("The source " ~ run.source.name ~ " has no rows.")) }}
    {% elif not run.totals.line_count %}
        {{ return(assoc.refuse(
            "None of the " ~ assoc.thousands(run.totals.rows_read) ~ " rows of " ~ run.source.name
            ~ " has both a basket and an item; check `basket` and `item`."
        )) }}
    {% endif %}
    {{ return(assoc.finish_with(run, none, assoc.resize_steps(run, run.totals.line_count))) }}
{% endmacro %}
