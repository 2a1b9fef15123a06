{# The least count of a frequent itemset. It never falls as `baskets` or `commonest` rises, so
   lower bounds on those give a lower bound on it. #}
{% macro min_count(settings, baskets, commonest) %}
    {% if settings.get("min_count") %}
        {{ return(settings.min_count) }}
    {% elif not settings.min_support %}
        {{ return([2, (commonest + 19) // 20] | max) }}
    {% endif %}

    {# The product can round to either side of a tie (0.07 * 100 > 7), so divide to decide. #}
    {% set near = (settings.min_support * baskets) | int %}
    {% for count in range(near - 1, near + 3) if count / baskets >= settings.min_support %}
        {{ return(count) }}
    {% endfor %}
{% endmacro %}
