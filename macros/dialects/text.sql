{# Primitives that respell text, with every engine's version. #}

{# The text with every match of a regular expression replaced. Both are given as plain text. #}
{% macro replace_all(text, pattern, replacement) -%}
    {{ return(adapter.dispatch("replace_all", "assoc")(
        text, assoc.quote_text(pattern), assoc.quote_text(replacement)
    )) }}
{%- endmacro %}

{% macro default__replace_all(text, pattern, replacement) -%}
    regexp_replace({{ text }}, {{ pattern }}, {{ replacement }})
{%- endmacro %}

{% macro postgres__replace_all(text, pattern, replacement) -%}
    regexp_replace({{ text }}, {{ pattern }}, {{ replacement }}, 'g')
{%- endmacro %}

{% macro duckdb__replace_all(text, pattern, replacement) %}
    {{ return(assoc.postgres__replace_all(text, pattern, replacement)) }}
{% endmacro %}

{% macro redshift__replace_all(text, pattern, replacement) %}
    {{ return(assoc.default__replace_all(text, pattern, replacement)) }}
{% endmacro %}


{# Text in Unicode's composed form (NFC), or none if the engine has no function for that. #}
{% macro composed(text) %}
    {{ return(adapter.dispatch("composed", "assoc")(text)) }}
{% endmacro %}

{% macro default__composed(text) %}
    {{ return(none) }}
{% endmacro %}

{% macro duckdb__composed(text) -%}
    nfc_normalize({{ text }})
{%- endmacro %}

{# PostgreSQL refuses to normalize in a database that has another encoding. #}
{% macro postgres__composed(text) -%}
    coalesce(normalize(case when getdatabaseencoding() = 'UTF8' then {{ text }} end), {{ text }})
{%- endmacro %}

{% macro redshift__composed(text) %}
    {{ return(none) }}
{% endmacro %}

{% macro bigquery__composed(text) -%}
    normalize({{ text }}, NFC)
{%- endmacro %}

{% macro trino__composed(text) -%}
    normalize({{ text }}, NFC)
{%- endmacro %}
