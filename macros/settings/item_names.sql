{# The plain spelling (see input/spelling.sql) of text that a user gave. Jinja cannot compose
   accents, so is_one_of does that. #}
{% macro plain_name(text) %}
    {% set column, equals, value = text.rpartition("=") %}
    {% set whole, point, fraction = value.partition(".") %}
    {% if value | lower in ("true", "false") %}
        {{ return(column ~ equals ~ value | lower) }}
    {% elif whole.lstrip("-").isdigit() and fraction and not fraction.strip("0") %}
        {{ return(column ~ equals ~ whole) }}
    {% endif %}
    {{ return(text) }}
{% endmacro %}


{# The item that a value of Python or YAML stands for. Text stays as it is. #}
{% macro item_name(value) %}
    {% if value is number and value is not boolean
        and -(2 ** 63) < value and value < 2 ** 63 %}
        {{ return((value | int if value == value | int else value) | string) }}
    {% endif %}
    {{ return(value if value is string else assoc.plain_name(value | string)) }}
{% endmacro %}


{# One item or a list of them, as a list of texts. #}
{% macro item_names(value) %}
    {% set names = [] %}
    {% for item in assoc.as_list(value) %}
        {% do names.append(assoc.item_name(item)) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}
