{# Shape `lines` with `quantity`: an item is in a basket only if its lines add up to more than 0. #}

{% macro read_quantities(run) %}
    {% set item, quantity = run.item_column, run.quantity_column %}
    {% set steps = assoc.row_steps(
        run, [assoc.cell_value(item), quantity.sql], assoc.any_missing([item, quantity])
    ) %}
    {% if quantity.kind == "text" %}
        {% do steps.append(assoc.read_step("spelling",
            "select " ~ assoc.number_spelling("spelled")
            ~ " from (select distinct trim(cell_2) as spelled from "
            ~ assoc.basket_rows(run) ~ " as basket_rows) as quantities"
        )) %}
    {% elif quantity.kind not in ("number", "float") %}
        {{ return(assoc.refuse(
            "`quantity` must name a column of numbers, but " ~ quantity.name ~ " has type "
            ~ quantity.type ~ "."
        )) }}
    {% endif %}
    {{ return(assoc.continue_with(assoc.net_quantities, steps)) }}
{% endmacro %}


{% macro net_quantities(run, answers) %}
    {% set number = namespace(sql="cell_2") %}
    {% if answers %}
        {% set reading = assoc.number_reading(run, run.quantity_column, answers.spelling[0]) %}
        {% if reading.problem %}
            {{ return(assoc.refuse(reading.problem)) }}
        {% endif %}
        {% set number.sql = assoc.text_as_number("cell_2", reading.mark) %}
    {% endif %}
    {% set key = assoc.basket_key(run) %}
    {# Not just above 0, because in doubles 0.1 + 0.2 - 0.3 is above zero. #}
    {% set select %}
    select {{ key }}, cell_1 as item
    from {{ assoc.basket_rows(run) }} as basket_rows
    group by {{ key }}, cell_1
    having sum({{ assoc.as_double(number.sql) }})
        > 1e-12 * sum(abs({{ assoc.as_double(number.sql) }}))
    {% endset %}
    {% do run.source_tables.append("lines") %}
    {{ return(assoc.finish_rows(
        run, "select * from " ~ assoc.work_table(run, "lines"), run.item_column.kind,
        assoc.create_steps(run, "lines", select)
    )) }}
{% endmacro %}
