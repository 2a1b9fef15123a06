{# Give items and keys (see key_spelling.sql) their plain spelling (see spelling.sql). The distinct
   items show whether any needs it, so the lines of most sources stay as they are.
   Result: {lines, is_respelled}, where the latter says whether any item was. #}
{% macro respelling_stage() %}
    {{ return({
        "start": assoc.survey_spellings,
        "arguments": {
            "lines": "The lines as the shape read them.",
            "item_type": "The SQL type of their items.",
            "settings": "The settings of the source.",
            "stored_rules": "The rules that will be applied to the lines, if any.",
        },
    }) }}
{% endmacro %}


{% macro survey_spellings(stage) %}
    {% set items = "(select item from " ~ stage.lines.item_counts
        ~ " as all_items where line_count > 0)" %}
    {% set steps = assoc.key_spelling_steps(stage) %}
    {% if assoc.has_fractions(stage.item_type) %}
        {% do steps.append(assoc.read_step("numbers", assoc.whole_counts(items, "item"))) %}
    {% elif assoc.type_kind(stage.item_type) == "text" %}
        {% do steps.append(assoc.read_step("unusual",
            "select item from " ~ items ~ " as usable where " ~ assoc.is_unusual("item")
            ~ " limit 1"
        )) %}
        {% if not assoc.composed("item") %}
            {% do steps.append(assoc.read_step("lookalikes", assoc.lookalikes(items))) %}
        {% endif %}
    {% endif %}
    {{ return(assoc.continue_with(assoc.respell_lines, steps)) }}
{% endmacro %}


{% macro respell_lines(stage, answers) %}
    {% for pair in answers.get("lookalikes", []) %}
        {{ return(assoc.refuse(
            "The items \"" ~ pair.one_item ~ "\" and \"" ~ pair.other_item ~ "\" write their"
            ~ " accents in different ways, which " ~ adapter.type() ~ " cannot reconcile; convert"
            ~ " the source's text to Unicode's form NFC."
        )) }}
    {% endfor %}
    {% set lines = assoc.with_plain_keys(stage.lines, answers) %}
    {% set item = assoc.plain_number("item", answers.numbers[0]) if "numbers" in answers
        else assoc.bytewise(assoc.plain_unicode("item")) if answers.get("unusual") else "item" %}
    {% if item == "item" %}
        {{ return(assoc.finish_with({"lines": lines, "is_respelled": false})) }}
    {% endif %}

    {% set item_counts = assoc.work_table(stage, "item_counts") %}
    {% do stage.update({"lines": dict(lines, item_counts=item_counts, relation=
        "(select " ~ assoc.passed_columns(lines) ~ ", " ~ item ~ " as item from " ~ lines.relation
        ~ " as spelled)"
    )}) %}
    {{ return(assoc.continue_with(assoc.count_respelled,
        assoc.create_steps(stage, "item_counts",
            "select item, cast(sum(line_count) as bigint) as line_count from (select " ~ item
            ~ " as item, line_count from " ~ lines.item_counts
            ~ " as all_items where line_count > 0) as respelled group by item"
        )
        + [assoc.read_step("totals", "select count(*) as item_count from " ~ item_counts)]
    )) }}
{% endmacro %}


{% macro count_respelled(stage, answers) %}
    {{ return(assoc.finish_with({
        "lines": dict(stage.lines, item_count=answers.totals[0].item_count), "is_respelled": true
    })) }}
{% endmacro %}


{# Output: value_count, whole_count.
   Grain:  one row. #}
{% macro whole_counts(relation, number) %}
select
    count(*) as value_count,
    count(case when {{ assoc.is_whole(number) }} then 1 end) as whole_count
from {{ relation }} as numbers
{% endmacro %}


{# Numbers as integers if all are whole, as text if only some are, and else as they stand. #}
{% macro plain_number(number, counts) %}
    {% if counts.whole_count == counts.value_count %}
        {{ return(assoc.whole_number(number)) }}
    {% endif %}
    {{ return(assoc.bytewise(assoc.number_text(number)) if counts.whole_count else number) }}
{% endmacro %}


{# An engine that cannot compose accents can still find items that may differ only in them.
   Output: one_item, other_item.
   Grain:  one row, or none. #}
{% macro lookalikes(items) %}
{% set accents = "[\u0300-\u036f]" %}
select min(item) as one_item, max(item) as other_item
from (
    select
        item,
        {{ assoc.replace_all(
            assoc.plain_unicode("item"), "." ~ accents ~ "+|[\u00c0-\u04ff\u1e00-\u1fff]", "?"
        ) }} as outline,
        case when {{ assoc.replace_all("item", accents, "") }} <> item then 1 else 0 end as is_apart
    from {{ items }} as usable
) as outlines
group by outline
having min(is_apart) < max(is_apart)
limit 1
{% endmacro %}
