{# Primitives on text and floating-point numbers. Each engine's file overrides the defaults. #}

{# A column or table name, quoted so that any text is safe. #}
{% macro quote_name(name) -%}
    {{ return(adapter.dispatch("quote_name", "assoc")(name)) }}
{%- endmacro %}

{% macro default__quote_name(name) -%}
    "{{ name | replace('"', '""') }}"
{%- endmacro %}


{# A text constant, quoted so that any text is safe. #}
{% macro quote_text(text) -%}
    {{ return(adapter.dispatch("quote_text", "assoc")(text)) }}
{%- endmacro %}

{% macro default__quote_text(text) -%}
    '{{ text | replace("'", "''") }}'
{%- endmacro %}


{# Any value as text. #}
{% macro as_text(value) -%}
    {{ return(adapter.dispatch("as_text", "assoc")(value)) }}
{%- endmacro %}

{% macro default__as_text(value) -%}
    cast({{ value }} as varchar)
{%- endmacro %}


{# Any number as a 64-bit float. #}
{% macro as_double(value) -%}
    {{ return(adapter.dispatch("as_double", "assoc")(value)) }}
{%- endmacro %}

{% macro default__as_double(value) -%}
    cast({{ value }} as double)
{%- endmacro %}


{# Text that compares and sorts by its bytes. #}
{% macro bytewise(text) -%}
    {{ return(adapter.dispatch("bytewise", "assoc")(text)) }}
{%- endmacro %}

{% macro default__bytewise(text) -%}
    {{ text }}
{%- endmacro %}


{# True for text that is empty or all spaces. #}
{% macro is_blank(text) -%}
    {{ return(adapter.dispatch("is_blank", "assoc")(text)) }}
{%- endmacro %}

{% macro default__is_blank(text) -%}
    trim({{ text }}) = ''
{%- endmacro %}


{# True for a float that is not a number. #}
{% macro is_nan(number) -%}
    {{ return(adapter.dispatch("is_nan", "assoc")(number)) }}
{%- endmacro %}

{% macro default__is_nan(number) -%}
    isnan({{ number }})
{%- endmacro %}


{# The MD5 of UTF-8 text, as 32 hexadecimal digits in lower case: segment ids hash them again. #}
{% macro md5_hex(text) -%}
    {{ return(adapter.dispatch("md5_hex", "assoc")(text)) }}
{%- endmacro %}

{% macro default__md5_hex(text) -%}
    md5({{ text }})
{%- endmacro %}
