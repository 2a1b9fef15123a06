{# Counts that phases work with between steps. #}

{# One read row of counts, with null as 0. Hosts hand over ints, decimals or floats. #}
{% macro counts_of(row) %}
    {% set counts = {} %}
    {% for name, value in row.items() %}
        {% do counts.update({name: (value or 0) | int}) %}
    {% endfor %}
    {{ return(counts) }}
{% endmacro %}


{# The number of ways to pick k of n. #}
{% macro choose(n, k) %}
    {% set ways = namespace(count=1) %}
    {% for taken in range(k) %}
        {% set ways.count = ways.count * (n - taken) // (taken + 1) %}
    {% endfor %}
    {{ return(ways.count) }}
{% endmacro %}


{# The sum of one column of some rows. #}
{% macro total(rows, name) %}
    {{ return(rows | map(attribute=name) | sum) }}
{% endmacro %}


{# The number of binary digits in a count. #}
{% macro binary_digits(count) %}
    {% for digits in range(64) if count < 2 ** digits %}
        {{ return(digits) }}
    {% endfor %}
{% endmacro %}
