{# Shape `list`: a row per basket, whose items are an array, the keys of a map, JSON or delimited
   text. A key whose value is not above zero is absent. #}

{% macro lists_stage() %}
    {{ return(assoc.shape_stage(assoc.read_lists, {
        "json_form": "Whether the cells are each a JSON object or array, if they are JSON.",
    })) }}
{% endmacro %}


{% macro read_lists(stage) %}
    {% set column = stage.roles.item_column %}
    {% if column.kind in ("array", "map") %}
        {{ return(assoc.read_nested(stage, column)) }}
    {% endif %}
    {% set text = assoc.json_text(column.sql) if column.kind == "struct" else column.sql %}
    {{ return(assoc.continue_with(assoc.parse_lists,
        assoc.row_steps(stage, [assoc.trimmed(assoc.as_text(text))], assoc.is_missing(column))
        + [assoc.read_step("forms", assoc.list_forms(stage))]
    )) }}
{% endmacro %}


{% macro read_nested(stage, column) %}
    {% set items = column.sql if column.kind == "array" else assoc.present_keys(column.sql) %}
    {% set steps = assoc.row_steps(stage, [items], column.sql ~ " is null") %}
    {{ return(assoc.finish_lists(
        stage, assoc.basket_rows(stage), assoc.element_type(column.type), steps
    )) }}
{% endmacro %}


{% macro finish_lists(stage, relation, item_type, steps=[]) %}
    {% set lines = assoc.exploded(relation, assoc.key_names(stage.roles), "cell_1", "item") %}
    {{ return(assoc.continue_with(
        assoc.finish_rows, steps + assoc.line_steps(stage, lines, item_type)
    )) }}
{% endmacro %}


{# How many cells show each way of writing a list. #}
{% macro list_forms(stage) %}
select
    {% for name, patterns in {
        "objects": ["{_%:%"],
        "arrays": ['["%', "['%", '[ %', '[_"%'],
        "commas": ["%,%"],
        "semicolons": ["%;%"],
        "bars": ["%|%"],
    }.items() %}
    count(case when false
        {%- for pattern in patterns %} or cell_1 like {{ assoc.quote_text(pattern) }}{% endfor %}
    then 1 end) as {{ name }},
    {% endfor %}
    count(case when cell_1 like '[%]' or cell_1 like {{ "'{%}'" }} then 1 end) as bracketed,
    count(*) as cells
from {{ assoc.basket_rows(stage) }} as basket_rows
{% endmacro %}


{% macro parse_lists(stage, answers) %}
    {% set forms = answers.forms[0] %}
    {% set is_json = (forms.objects or forms.arrays) and not stage.settings.separator %}
    {% set separator = stage.settings.separator or assoc.plain_separator(forms) %}
    {% if not (is_json or separator) %}
        {{ return(assoc.refuse(
            "No one of , ; and | plainly separates the items in " ~ stage.roles.item_column.name
            ~ "; give"
            ~ " `separator`, or `shape` lines if each row has one item."
        )) }}
    {% elif not is_json %}
        {{ return(assoc.continue_with(assoc.finish_rows,
            assoc.line_steps(stage, assoc.delimited_lines(stage, separator, forms), "text")
        )) }}
    {% endif %}

    {% do stage.update({"json_form": "object" if forms.objects else "array"}) %}
    {{ return(assoc.continue_with(assoc.check_lists,
        assoc.create_steps(stage, "lists", assoc.parsed_lists(stage))
        + [assoc.first_bad_step(
            stage, assoc.work_table(stage, "lists"), "malformed is not null", "malformed"
        )]
    )) }}
{% endmacro %}


{# Names have the odd comma, so a separator must be in far more cells than any other. #}
{% macro plain_separator(forms) %}
    {% set ranked = {",": forms.commas, ";": forms.semicolons, "|": forms.bars}
        | dictsort(by="value", reverse=true) %}
    {{ return(
        ranked[0][0] if ranked[0][1] > 2 * ranked[1][1] or forms.bracketed == forms.cells else none
    ) }}
{% endmacro %}


{% macro delimited_lines(stage, separator, forms) %}
{% set key = assoc.basket_key(stage.roles) %}
{% set text = "substring(cell_1, 2, length(cell_1) - 2)"
    if forms.bracketed == forms.cells else "cell_1" %}
select {{ key }}, {{ assoc.trimmed(assoc.as_text("piece")) }} as item
from ({{ assoc.exploded(
    assoc.basket_rows(stage), key.split(", "), assoc.split_text(text, separator), "piece"
) }}) as pieces
{% endmacro %}


{# Output: basket_1 ... basket_n, cell_1 (the items), and malformed (the text, if that is null).
   Grain:  one row per basket row. #}
{% macro parsed_lists(stage) %}
{% set parse = assoc.json_present_keys if stage.json_form == "object" else assoc.json_elements %}
select
    {{ assoc.basket_key(stage.roles) }},
    items as cell_1,
    case when items is null then cell_1 end as malformed
from (
    select {{ assoc.basket_key(stage.roles) }}, cell_1, {{ parse("mended") }} as items
    from (
        select {{ assoc.basket_key(stage.roles) }}, cell_1, {{ assoc.mended_json("cell_1") }}
            as mended
        from {{ assoc.basket_rows(stage) }} as basket_rows
    ) as texts
) as parsed
{% endmacro %}


{# JSON as exports spell it: with its quotes still escaped or doubled, with Python's single quotes,
   or with the NaN and Infinity that TIBCO allows. #}
{% macro mended_json(text) -%}
    {% set quote = assoc.quote_text -%}
    {% set second = "substring(" ~ text ~ ", 2, 1)" -%}
    {% set finite = assoc.replace_all(text, '": *(NaN|Infinity)', '":1') -%}
    {% set plain = "case when " ~ text ~ " like '%NaN%' or " ~ text ~ " like '%Infinity%' then "
        ~ assoc.replace_all(finite, '": *-Infinity', '":0') ~ " else " ~ text ~ " end" -%}
    case
        when {{ second }} = {{ quote("\\") }} then replace({{ plain }}, {{ quote('\\"') }}, '"')
        when {{ second }} = {{ quote("'") }} and {{ text }} not like '%"%'
            then replace({{ plain }}, {{ quote("'") }}, '"')
        when {{ text }} like '_""_%""%' and substring({{ text }}, 4, 1) not in (',', ':')
            then replace({{ plain }}, '""', '"')
        else {{ plain }}
    end
{%- endmacro %}


{% macro check_lists(stage, answers) %}
    {% for row in answers.bad %}
        {{ return(assoc.refuse(
            assoc.row_label(stage, row) ~ " has " ~ row.malformed | truncate(200) ~ " in "
            ~ stage.roles.item_column.name ~ ", which is not a JSON "
            ~ ("object of items and numbers" if stage.json_form == "object" else "array")
            ~ "; correct it."
        )) }}
    {% endfor %}
    {{ return(assoc.finish_lists(stage, assoc.work_table(stage, "lists"), "text")) }}
{% endmacro %}
