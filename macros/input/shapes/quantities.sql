{# Shape `lines` with `quantity`: an item is in a basket only if its lines add up to more than 0.
   A basket in which nothing is left is removed, and counted in baskets_without_purchase. #}

{% macro quantities_stage() %}
    {{ return(assoc.shape_stage(assoc.read_quantities)) }}
{% endmacro %}


{% macro read_quantities(stage) %}
    {% set item, quantity = stage.roles.item_column, stage.roles.quantity_column %}
    {# A return cancels a purchase however the two write their accents. #}
    {% set cell = assoc.bytewise(assoc.plain_unicode(assoc.cell_value(item)))
        if item.kind == "text" else item.sql %}
    {% set value = [stage.roles.value_column.sql] if stage.roles.value_column else [] %}
    {% set steps = assoc.row_steps(
        stage, [cell, quantity.sql] + value, assoc.any_missing([item, quantity])
    ) %}
    {% if quantity.kind == "text" %}
        {% do steps.append(assoc.read_step("spelling",
            "select " ~ assoc.number_spelling("spelled")
            ~ " from (select distinct trim(cell_2) as spelled from "
            ~ assoc.basket_rows(stage) ~ " as basket_rows) as quantities"
        )) %}
    {% elif quantity.kind not in ("number", "float") %}
        {{ return(assoc.refuse_non_numbers("quantity", quantity)) }}
    {% endif %}
    {{ return(assoc.continue_with(assoc.net_quantities, steps)) }}
{% endmacro %}


{% macro net_quantities(stage, answers) %}
    {% set number = namespace(sql="cell_2") %}
    {% if stage.roles.quantity_column.kind == "text" %}
        {% set reading = assoc.number_reading(
            stage.settings, stage.roles.quantity_column, answers.spelling[0]
        ) %}
        {% if reading.problem %}
            {{ return(assoc.refuse(reading.problem)) }}
        {% endif %}
        {% set number.sql = assoc.text_as_number("cell_2", reading.mark) %}
    {% endif %}
    {% set kept %}
    select {{ assoc.basket_key(stage.roles, "basket_rows.") }}, basket_rows.cell_1 as item
        {{ assoc.amount_cell(stage.roles, "basket_rows.cell_3") }}
    from {{ assoc.basket_rows(stage) }} as basket_rows
    left join {{ assoc.work_table(stage, "cancelled") }} as cancelled
        on {{ assoc.same_basket_item(stage, "cancelled") }}
    where cancelled.cell_1 is null
    {% endset %}
    {% set cancelled = assoc.cancelled_items(stage, assoc.as_double(number.sql)) %}
    {% set steps = assoc.create_steps(stage, "cancelled", cancelled)
        + assoc.line_steps(stage, kept, stage.roles.item_column.type) %}
    {{ return(assoc.continue_with(assoc.count_purchases, steps + [
        assoc.read_step(
            "purchases", assoc.count_baskets(dict(stage.roles, relation=stage.relation))
        )
    ])) }}
{% endmacro %}


{% macro count_purchases(stage, answers) %}
    {% set totals, purchases = answers.totals[0], answers.purchases[0].basket_count %}
    {% if totals.basket_count and not purchases %}
        {{ return(assoc.refuse(
            "No basket has an item whose " ~ stage.roles.quantity_column.name
            ~ " adds up to more than 0;"
            ~ " check `quantity`."
        )) }}
    {% endif %}
    {% do stage.update({"totals": dict(
        assoc.counts_of(totals), baskets_without_purchase=totals.basket_count - purchases
    )}) %}
    {{ return(assoc.finish_shape(stage, basket_count=purchases)) }}
{% endmacro %}


{# Only an item with a line of 0 or less can add up to nothing, so the others are never summed.
   Output: basket_1 ... basket_n, cell_1 (the item).
   Grain:  one row per basket and item that is absent. #}
{% macro cancelled_items(stage, amount) %}
{% set pair = assoc.basket_key(stage.roles) ~ ", cell_1" %}
{% set returns %}
    (select {{ pair }} from {{ assoc.basket_rows(stage) }} as basket_rows where {{ amount }} <= 0)
{% endset %}
select {{ pair }}
from {{ assoc.basket_rows(stage) }} as basket_rows
where exists (
    select 1 from {{ returns }} as returned where {{ assoc.same_basket_item(stage, "returned") }}
)
group by {{ pair }}
{# The bound is slightly above 0, because in doubles 0.1 + 0.2 - 0.3 is above zero. #}
having sum({{ amount }}) <= 1e-12 * sum(abs({{ amount }}))
{% endmacro %}


{# The condition for a row of `other` to have the basket and item of a row of basket_rows. #}
{% macro same_basket_item(stage, other) -%}
    {{ assoc.same_basket(stage.roles, other, "basket_rows") }}
        and {{ other }}.cell_1 = basket_rows.cell_1
{%- endmacro %}
