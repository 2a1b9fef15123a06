{# Turn the cells of the value column into whole numbers, so that their sums are exact in any order.
   A missing value counts as 0.
   Result: the lines, whose `amount` is that number, with `money`: {scale, basket_amounts}. The
           scale is the amount of one unit of money. The other is a table of (the basket key,
           basket_amount), which later transforms of the items leave as it is. #}
{% macro money_stage() %}
    {{ return({
        "start": assoc.survey_money,
        "arguments": {
            "lines": "Lines whose `amount` is still the source's cell.",
            "column": "The source's column of values.",
            "settings": "The settings of the source.",
        },
    }) }}
{% endmacro %}


{# The amount of a line, for the end of a select list, if the source has values. #}
{% macro amount_cell(roles, cell="amount") -%}
    {% if roles.value_column %}, {{ cell }} as amount{% endif %}
{%- endmacro %}


{% macro money_text() -%}
    nullif(trim({{ assoc.replace_all(assoc.as_text("amount"), "[$]|€|£|¥|₹", "") }}), '')
{%- endmacro %}


{% macro survey_money(stage) %}
    {% set column = stage.column %}
    {% if column.kind in ("number", "float") %}
        {{ return(assoc.measure_money(
            stage, assoc.or_null(dict(column, sql="amount"), assoc.as_double("amount"))
        )) }}
    {% elif column.kind != "text" %}
        {{ return(assoc.refuse_non_numbers("value", column)) }}
    {% endif %}
    {% set spelling %}
    select {{ assoc.number_spelling("spelled") }}
    from (
        select {{ assoc.money_text() }} as spelled
        from (select distinct amount from {{ stage.lines.relation }} as usable) as cells
    ) as amounts
    {% endset %}
    {{ return(assoc.continue_with(
        assoc.read_money_text, [assoc.read_step("spelling", spelling)]
    )) }}
{% endmacro %}


{% macro read_money_text(stage, answers) %}
    {% set reading = assoc.number_reading(stage.settings, stage.column, answers.spelling[0]) %}
    {{ return(assoc.refuse(reading.problem) if reading.problem
        else assoc.measure_money(stage, assoc.text_as_number(assoc.money_text(), reading.mark))
    ) }}
{% endmacro %}


{% macro measure_money(stage, number) %}
    {% set priced = assoc.work_table(stage, "priced") %}
    {{ return(assoc.continue_with(assoc.scale_money,
        assoc.create_steps(stage, "priced",
            "select " ~ assoc.basket_key(stage.lines) ~ ", item, coalesce(" ~ number
            ~ ", 0) as price from " ~ stage.lines.relation ~ " as usable"
        )
        + [assoc.read_step("total",
            "select least(coalesce(sum(abs(price)), 0), 9e18) as magnitude from " ~ priced
        )]
    )) }}
{% endmacro %}


{# Amounts are millionths, or as near to that as lets the sum of all fit a BIGINT. #}
{% macro scale_money(stage, answers) %}
    {% set key = assoc.basket_key(stage.lines) %}
    {% for places in range(6, -1, -1) if answers.total[0].magnitude * 10 ** places < 9e18 %}
        {% set relation %}
        (
            select
                {{ key }},
                item,
                cast(floor(price * {{ 10 ** places }} + 0.5) as bigint) as amount
            from {{ assoc.work_table(stage, "priced") }}
        )
        {% endset %}
        {% set money = {
            "scale": 10 ** places, "basket_amounts": assoc.work_table(stage, "basket_amounts")
        } %}
        {{ return(assoc.finish_with(
            dict(stage.lines, relation=relation, money=money),
            assoc.create_steps(stage, "basket_amounts",
                "select " ~ key ~ ", cast(sum(amount) as bigint) as basket_amount from "
                ~ relation ~ " as usable group by " ~ key
            )
        )) }}
    {% endfor %}
    {{ return(assoc.refuse(
        "The values in " ~ stage.column.name ~ " add up to more than 18 digits; check `value`."
    )) }}
{% endmacro %}
