{# Split a source for an evaluation: by time if it has one, and else at random.
   Result: {mined, held, split}: the lines of the two parts, and the result of time_split_stage or
           none. #}
{% macro evaluation_parts_stage() %}
    {{ return({
        "start": assoc.split_for_evaluation,
        "arguments": {"opened": "The opened source."},
        "state": {"split": "The result of time_split_stage.", "mined": "The lines to mine."},
    }) }}
{% endmacro %}


{% macro split_for_evaluation(stage) %}
    {% if not stage.opened.settings.time %}
        {{ return(assoc.choose_mined_part(stage, none)) }}
    {% endif %}
    {{ return(assoc.call_stage(
        assoc.time_split_stage, {"opened": stage.opened}, assoc.choose_mined_part
    )) }}
{% endmacro %}


{% macro choose_mined_part(stage, split) %}
    {% do stage.update({"split": split}) %}
    {{ return(assoc.call_evaluation_part(stage, false, assoc.choose_held_part)) }}
{% endmacro %}


{% macro choose_held_part(stage, lines) %}
    {% do stage.update({"mined": lines}) %}
    {{ return(assoc.call_evaluation_part(stage, true, assoc.finish_evaluation_parts)) }}
{% endmacro %}


{% macro call_evaluation_part(stage, is_held, then) %}
    {% if not stage.split %}
        {{ return(assoc.call_part(stage.opened, is_held, then)) }}
    {% endif %}
    {{ return(assoc.call_stage(assoc.narrowing_stage, {
        "lines": stage.opened.lines, "kept_keys": stage.split["later" if is_held else "earlier"]
    }, then)) }}
{% endmacro %}


{% macro finish_evaluation_parts(stage, lines) %}
    {{ return(assoc.finish_with({"mined": stage.mined, "held": lines, "split": stage.split})) }}
{% endmacro %}


{# The hidden item depends on the texts of the key and the items alone, as the parts do.
   Output: the basket key, item, place (1 for the hidden one).
   Grain:  one row per item of each held basket that has two or more. #}
{% macro tested_lines(lines) %}
{% set key = assoc.basket_key(lines) %}
{% set draw = assoc.item_id(assoc.key_text(lines) ~ " || '|' || " ~ assoc.as_text("item")) %}
select {{ key }}, item, place
from (
    select
        {{ key }},
        item,
        row_number() over (partition by {{ key }} order by {{ draw }}) as place,
        count(*) over (partition by {{ key }}) as basket_size
    from ({{ assoc.basket_items(lines) }}) as basket_items
) as placed
where basket_size > 1
{% endmacro %}
