{# A mask has a bit for each of a few coded items, in the words mask_1 ... mask_n. #}

{# The most items that get masks: eight words of 63 bits. #}
{% macro most_masked_items() %}
    {{ return(8 * 63) }}
{% endmacro %}


{% macro masks_for(item_count) %}
    {{ return((item_count + 62) // 63) }}
{% endmacro %}


{# The bit of `code`, for a select list. #}
{% macro mask_cells(count) -%}
    {% for mask in range(count) %}
    {{ "," if not loop.first }}
    case
        when code between {{ 63 * mask }} and {{ 63 * mask + 62 }}
            then {{ assoc.bit_at("code - " ~ 63 * mask) }}
        else 0
    end as mask_{{ mask + 1 }}
    {% endfor %}
{%- endmacro %}


{# Where each row of a table is a basket, its mask can be read off its cells, which is several
   times quicker than turning them into lines and gathering those. These steps then answer "cells"
   with the items of a work table, or with enough of them to fill the most masks. #}
{% macro cell_code_steps(lines, items) %}
    {{ return([assoc.read_step("cells",
        "select item, code from " ~ items ~ " as items order by code limit "
        ~ assoc.most_masked_items()
    )] if lines.cells and lines.cells.relation == lines.relation else []) }}
{% endmacro %}


{# Input:  that answer.
   Output: basket_1 ... basket_n, mask_1 ... mask_n.
   Grain:  one row per basket. #}
{% macro row_masks(lines, cells, count) %}
select
    {{ assoc.basket_key(lines) }}
    {% for mask in range(count) %},
    cast(0 as bigint)
    {% for name in lines.cells.names %}
    {% set start, value = name ~ "=", lines.cells.cell_values[loop.index0] %}
    {% for cell in cells if cell.code // 63 == mask and (cell.item or "").startswith(start) %}
        {% if loop.first %} + case {{ assoc.bytewise(value) }} {% endif %}
        when {{ assoc.quote_text(cell.item[start | length:]) }} then {{ 2 ** (cell.code % 63) }}
        {% if loop.last %} else 0 end {% endif %}
    {% endfor %}
    {% endfor %}
    as mask_{{ mask + 1 }}
    {% endfor %}
from {{ lines.cells.rows }} as basket_rows
{% endmacro %}
