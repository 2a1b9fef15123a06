{# Small helpers for writing SQL lists and messages. #}

{# numbered("x.word_#", 2) gives "x.word_1, x.word_2". A pattern with an XOR needs another
   mark, since PostgreSQL writes that as #. #}
{% macro numbered(pattern, count, separator=", ", first=1, mark="#") %}
    {% set parts = [] %}
    {% for number in range(first, count + 1) %}
        {% do parts.append(pattern | replace(mark, number)) %}
    {% endfor %}
    {{ return(parts | join(separator)) }}
{% endmacro %}


{# thousands(1234567) gives "1,234,567". #}
{% macro thousands(number) %}
    {% set digits, groups = number | int | string, [] %}
    {% for end in range(digits | length, 0, -3) %}
        {% do groups.append(digits[[end - 3, 0] | max:end]) %}
    {% endfor %}
    {{ return(groups | reverse | join(",")) }}
{% endmacro %}


{% macro as_list(value) %}
    {{ return(value | list if value is iterable and value is not string else [value]) }}
{% endmacro %}


{# The longest start of a text that has at most this many bytes in UTF-8. #}
{% macro first_bytes(text, count) %}
    {% set used = namespace(bytes=0) %}
    {% for letter in text %}
        {% set used.bytes = used.bytes + 1 + (letter > "\u007f") | int + (letter > "\u07ff") | int
            + (letter > "\uffff") | int %}
        {% if used.bytes > count %}
            {{ return(text[:loop.index0]) }}
        {% endif %}
    {% endfor %}
    {{ return(text) }}
{% endmacro %}


{# A relation as SQL. In a dry run or a sample, dbt's own text for it is a subquery that may have an
   alias already, and that would hide a run record's one row. #}
{% macro table_name(relation) %}
    {{ return(relation if relation is string else relation.render()) }}
{% endmacro %}
