{# A holdout keeps some baskets out of mining. A basket's part depends on the text of its key alone,
   so it is the same in every run and on every engine. Result: the lines of one part. #}
{% macro part_stage() %}
    {{ return({
        "start": assoc.choose_part,
        "arguments": {
            "lines": "All lines.",
            "holdout": "The share of the baskets that is held out.",
            "is_held": "Whether to give those baskets, or else the ones to mine.",
        },
    }) }}
{% endmacro %}


{% macro choose_part(stage) %}
    {% set key = assoc.basket_key(stage.lines) %}
    {% set keys %}
    select {{ key }}
    from (select distinct {{ key }} from {{ stage.lines.baskets }} as all_keys) as baskets
    where {{ assoc.item_id(assoc.key_text(stage.lines)) }} {{ "<" if stage.is_held else ">=" }}
        {{ (stage.holdout * 2 ** 63) | int }}
    {% endset %}
    {{ return(assoc.call_stage(
        assoc.narrowing_stage, {"lines": stage.lines, "kept_keys": keys}, assoc.check_part
    )) }}
{% endmacro %}


{% macro check_part(stage, lines) %}
    {{ return(assoc.finish_with(lines) if lines.basket_count else assoc.refuse(
        "With so few baskets, `holdout` " ~ stage.holdout ~ " leaves one part empty; leave it out."
    )) }}
{% endmacro %}
