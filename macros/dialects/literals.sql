{# Typed constants. None gives a null of the same type. #}

{% macro text_literal(text) -%}
    {{ assoc.as_text("null" if text is none else assoc.quote_text(text)) }}
{%- endmacro %}


{% macro count_literal(count) -%}
    cast({{ "null" if count is none else count }} as bigint)
{%- endmacro %}


{# Cast from text, because engines read 0.07 as a decimal, and may round it again on the way to a
   double. #}
{% macro double_literal(number) -%}
    {{ assoc.as_double("null" if number is none else "'" ~ number ~ "'") }}
{%- endmacro %}


{% macro json_literal(value) -%}
    {{ assoc.text_literal("" ~ value | tojson) }}
{%- endmacro %}


{% macro count_array(counts) %}
    {% set literals = [] %}
    {% for count in counts %}
        {% do literals.append(assoc.count_literal(count)) %}
    {% endfor %}
    {{ return(assoc.array_of(literals | join(", "))) }}
{% endmacro %}


{# Those of these texts that are not null, with a separator between them; null if all are. Some
   engines have no concat_ws, and Snowflake's gives null if any text is. #}
{% macro joined_present(texts, separator) -%}
    nullif(substring(
        {% for text in texts %}
        {{ "||" if not loop.first }} coalesce({{ assoc.quote_text(separator) }} || {{ text }}, '')
        {% endfor %},
        {{ separator | length + 1 }}
    ), '')
{%- endmacro %}
