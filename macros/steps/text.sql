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


{# The number of ways to pick k of n. #}
{% macro choose(n, k) %}
    {% set ways = namespace(count=1) %}
    {% for taken in range(k) %}
        {% set ways.count = ways.count * (n - taken) // (taken + 1) %}
    {% endfor %}
    {{ return(ways.count) }}
{% endmacro %}


{# One read row of counts, with null as 0. Hosts hand over ints, decimals or floats. #}
{% macro counts_of(row) %}
    {% set counts = {} %}
    {% for name, value in row.items() %}
        {% do counts.update({name: (value or 0) | int}) %}
    {% endfor %}
    {{ return(counts) }}
{% endmacro %}
