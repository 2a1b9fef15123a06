{# Numbers written as text, with a decimal point or a decimal comma. #}

{# Spreadsheets in many languages put a space between thousands, often a no-break one. #}
{% macro thousands_marks(mark) %}
    {{ return(["," if mark == "." else ".", " ", "\u00a0", "\u202f"]) }}
{% endmacro %}


{% macro number_pattern(mark) %}
    {% set gap = assoc.thousands_marks(mark) | join("|") | replace(".", "[.]") %}
    {{ return(
        "^[+-]?(([1-9][0-9]?[0-9]?((" ~ gap ~ ")[0-9][0-9][0-9])+|[0-9]+)"
        ~ "([" ~ mark ~ "][0-9]*)?|[" ~ mark ~ "][0-9]+)([eE][+-]?[0-9]+)?$"
    ) }}
{% endmacro %}


{# Aggregates for a select list: a value that is no number with a decimal point, one that is none
   with a decimal comma, and one that has either mark. #}
{% macro number_spelling(text) -%}
    min(case when not {{ assoc.matches(text, assoc.number_pattern(".")) }} then {{ text }} end)
        as not_with_point,
    min(case when not {{ assoc.matches(text, assoc.number_pattern(",")) }} then {{ text }} end)
        as not_with_comma,
    min(case when {{ assoc.matches(text, "[.,]") }} then {{ text }} end) as marked
{%- endmacro %}


{# Input:  a row of those aggregates.
   Output: {mark, misfit, problem}. Without a mark the column does not hold numbers, as the misfit
           shows. #}
{% macro number_reading(settings, column, spelling) %}
    {% set misfits = {".": spelling.not_with_point, ",": spelling.not_with_comma} %}
    {% set marks = [] %}
    {% for mark in settings.decimal_mark or ".," if misfits[mark] is none %}
        {% do marks.append(mark) %}
    {% endfor %}
    {% set problem, misfit = none, misfits[settings.decimal_mark or "."] %}
    {% if not marks %}
        {% set problem = "The column " ~ column.name ~ " has \"" ~ misfit
            ~ "\", which is not a number like its others; correct it." %}
    {% elif marks | length > 1 and spelling.marked is not none %}
        {% set problem = "The column " ~ column.name ~ " has \"" ~ spelling.marked ~ "\", which may"
            ~ " have thousands or decimals; give `decimal_mark`." %}
    {% endif %}
    {{ return({"mark": marks[0] if marks else none, "misfit": misfit, "problem": problem}) }}
{% endmacro %}


{% macro text_as_number(text, mark) -%}
    {{ assoc.as_double(assoc.bare_number(text, mark)) }}
{%- endmacro %}


{# The text as SQL spells a number: with a decimal point, and nothing between thousands. #}
{% macro bare_number(text, mark) -%}
    {% set bare = namespace(sql=text) -%}
    {% for gap in assoc.thousands_marks(mark) -%}
        {% set bare.sql = "replace(" ~ bare.sql ~ ", '" ~ gap ~ "', '')" -%}
    {% endfor -%}
    {{ bare.sql if mark == "." else "replace(" ~ bare.sql ~ ", ',', '.')" }}
{%- endmacro %}


{% macro refuse_non_numbers(setting, column) %}
    {{ return(assoc.refuse(
        "`" ~ setting ~ "` must name a column of numbers, but " ~ column.name ~ " has type "
        ~ column.type ~ "."
    )) }}
{% endmacro %}
