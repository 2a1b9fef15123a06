{# The last phase of opening a source, whatever its shape: give its items, and keys that are whole
   floats, their plain spelling (see spelling.sql). The distinct items show whether any needs it,
   so the lines of most sources stay as they are.
   Input: run.item_type, unless the items are the cells of run.item_column. #}
{% macro finish_items(run, answers) %}
    {% set type = run.get("item_type") or run.item_column.type %}
    {% set items = "(select item from " ~ run.item_lines ~ " as all_items where line_count > 0)" %}
    {% set steps = assoc.key_spelling_steps(run) %}
    {% do run.update({"item_type": type}) %}
    {% if assoc.has_fractions(type) %}
        {% do steps.append(assoc.read_step("numbers", assoc.whole_counts(items, "item"))) %}
    {% elif assoc.type_kind(type) == "text" %}
        {% do steps.append(assoc.read_step("unusual",
            "select item from " ~ items ~ " as usable where item <> "
            ~ assoc.plain_unicode("item") ~ " limit 1"
        )) %}
        {% if not assoc.composed("item") %}
            {% do steps.append(assoc.read_step("lookalikes", assoc.lookalikes(items))) %}
        {% endif %}
    {% endif %}
    {{ return(assoc.continue_with(assoc.respell_source, steps)) }}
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


{# Steps that answer key_1 ... for the key's columns that may hold whole floats, and stored_key_1
   ... if stored rules spell a segment with a fraction. A time is no name, so it stays. #}
{% macro key_spelling_steps(run) %}
    {% set steps, stored_by = [], run.settings.get("stored_by") or [] %}
    {% set columns = run.segment_columns + run.basket_columns %}
    {% for column in (columns[:-1] if run.settings.get("time") else columns) %}
        {% if assoc.has_fractions(column.type) %}
            {% do steps.append(assoc.read_step(
                "key_" ~ loop.index, assoc.whole_counts(run.basket_keys, "basket_" ~ loop.index)
            )) %}
            {% for name in stored_by[loop.index0:loop.index] %}
                {% do steps.append(assoc.read_step("stored_" ~ steps[-1].answer,
                    "select 1 as is_stored from " ~ run.stored.rules ~ " as rules where "
                    ~ assoc.has_zero_fraction(assoc.as_text(assoc.quote_name(name))) ~ " limit 1"
                )) %}
            {% endfor %}
        {% endif %}
    {% endfor %}
    {{ return(steps) }}
{% endmacro %}


{% macro respell_source(run, answers) %}
    {% for pair in answers.get("lookalikes", []) %}
        {{ return(assoc.refuse(
            "The items \"" ~ pair.one_item ~ "\" and \"" ~ pair.other_item ~ "\" write their"
            ~ " accents in different ways, which " ~ adapter.type() ~ " cannot reconcile; convert"
            ~ " the source's text to Unicode's form NFC."
        )) }}
    {% endfor %}
    {% do assoc.respell_keys(run, answers) %}
    {% set item = assoc.plain_number("item", answers.numbers[0]) if "numbers" in answers
        else assoc.bytewise(assoc.plain_unicode("item")) if answers.get("unusual") else "item" %}
    {% if item == "item" %}
        {{ return(assoc.finish_with(run, none)) }}
    {% endif %}

    {% set item_lines = assoc.kept_table(run, "item_lines",
        "select item, cast(sum(line_count) as bigint) as line_count from (select " ~ item
        ~ " as item, line_count from " ~ run.item_lines ~ " as all_items where line_count > 0)"
        ~ " as respelled group by item"
    ) %}
    {% do run.update({
        "lines": "(select " ~ assoc.basket_key(run) ~ ", " ~ item ~ " as item from " ~ run.lines
            ~ " as spelled)",
        "item_lines": item_lines.table,
        "is_respelled": true,
    }) %}
    {{ return(assoc.continue_with(assoc.count_respelled, item_lines.steps + [
        assoc.read_step("items", "select count(*) as item_count from " ~ item_lines.table)
    ])) }}
{% endmacro %}


{% macro count_respelled(run, answers) %}
    {% do run.totals.update({"item_count": answers["items"][0].item_count}) %}
    {{ return(assoc.finish_with(run, none)) }}
{% endmacro %}


{# A segment's id comes from its text, so segments that were stored as 1.0 keep that spelling. #}
{% macro respell_keys(run, answers) %}
    {% set cells = [] %}
    {% for key in assoc.basket_key(run).split(", ") %}
        {% set counts = answers.get("key_" ~ loop.index) %}
        {% do cells.append(assoc.plain_number(key, counts[0]) ~ " as " ~ key
            if counts and not answers.get("stored_key_" ~ loop.index) else key) %}
    {% endfor %}
    {% if cells | join(", ") != assoc.basket_key(run) %}
        {% set select = "(select " ~ cells | join(", ") %}
        {% do run.update({
            "lines": select ~ ", item from " ~ run.lines ~ " as keyed)",
            "basket_keys": select ~ " from " ~ run.basket_keys ~ " as keyed)",
        }) %}
    {% endif %}
{% endmacro %}
