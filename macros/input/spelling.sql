{# The plain spelling of an item, which is the same whatever kind of source it came from: a whole
   number has no fraction, a boolean is true or false, accents are composed, and a no-break space
   is a space. #}

{# Whether values of this type can be whole numbers that are written with a fraction. #}
{% macro has_fractions(type_name) %}
    {% set name = type_name | lower | replace(" ", "") %}
    {{ return(assoc.type_kind(name) == "float"
        or (name.startswith(("decimal", "numeric", "number")) and not name.endswith(",0)"))) }}
{% endmacro %}


{# True for a whole number that fits a bigint. #}
{% macro is_whole(number) -%}
    ({{ number }} = floor({{ number }}) and abs({{ number }}) < 9e18)
{%- endmacro %}


{# The condition keeps the cast safe where an engine moves it ahead of a filter. #}
{% macro whole_number(number) -%}
    case when {{ assoc.is_whole(number) }} then cast({{ number }} as bigint) end
{%- endmacro %}


{% macro number_text(number) -%}
    coalesce({{ assoc.as_text(assoc.whole_number(number)) }}, {{ assoc.as_text(number) }})
{%- endmacro %}


{# A cell as text. Data frames turn whole numbers into floats where some are missing. #}
{% macro plain_text(column) -%}
    {{ assoc.number_text(column.sql) if assoc.has_fractions(column.type)
        else assoc.column_text(column) }}
{%- endmacro %}


{% macro plain_unicode(text) -%}
    replace({{ assoc.composed(text) or text }}, '{{ "\u00a0" }}', ' ')
{%- endmacro %}


{% macro is_unusual(text) -%}
    {{ text }} <> {{ assoc.plain_unicode(text) }}
{%- endmacro %}


{# True for text such as 101.0 or size=101.0. #}
{% macro has_zero_fraction(text) -%}
    {{ assoc.replace_all(text, "(^|=)-?[0-9]+[.]0+$", "") }} <> {{ text }}
{%- endmacro %}


{# The plain spelling of text whose type is no longer known, such as a stored item. #}
{% macro plain_spelling(text) -%}
    {% set respelled -%}
    case
        when {{ assoc.has_zero_fraction(text) }} then {{ assoc.replace_all(text, "[.]0+$", "") }}
        {% for word in ("true", "false") %}
        when lower('=' || {{ text }}) like '%={{ word }}'
            then substring({{ text }}, 1, length({{ text }}) - {{ word | length }}) || '{{ word }}'
        {% endfor %}
        else {{ text }}
    end
    {%- endset -%}
    {{ assoc.bytewise(assoc.plain_unicode(respelled)) }}
{%- endmacro %}


{# True where an item, read as text, is one of these, however they write accents and spaces. #}
{% macro is_one_of(item, texts) -%}
    {{ assoc.bytewise(assoc.as_text(item)) }} in (
        {%- for text in texts -%}
            {{ ", " if not loop.first }}{{ assoc.quote_text(text) }}
            {{- ", " ~ assoc.plain_unicode(assoc.quote_text(text)) if not text.isascii() }}
        {%- endfor -%}
    )
{%- endmacro %}
