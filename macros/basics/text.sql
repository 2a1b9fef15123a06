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


{% macro thousands(number) %}
    {{ return("{:,}".format(number | int)) }}
{% endmacro %}
