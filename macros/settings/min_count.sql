{# The least count of a frequent itemset. It never falls as `baskets` or `commonest` rises, so
   lower bounds on those give a lower bound on it. With a budget it is only the floor, from which
   the search raises it. #}
{% macro min_count(settings, baskets, commonest) %}
    {% if settings.get("min_count") %}
        {{ return(settings.min_count) }}
    {% elif settings.get("floor_percent") %}
        {% set share = (settings.floor_percent * (baskets or commonest) + 99) // 100 %}
        {{ return([[2, share] | max, 10] | min) }}
    {% elif not settings.min_support %}
        {% set as_in_sas = [2, (commonest + 19) // 20] | max %}
        {{ return([as_in_sas, 10] | min if assoc.has_budget(settings) else as_in_sas) }}
    {% endif %}

    {# The product can round to either side of a tie (0.07 * 100 > 7), so divide to decide. #}
    {% set near = (settings.min_support * baskets) | int %}
    {% for count in range(near - 1, near + 3) if count / baskets >= settings.min_support %}
        {{ return(count) }}
    {% endfor %}
{% endmacro %}


{# Whether the search chooses the count: the lowest at which its results fit a budget. SAS has a
   default of its own, 5% of the commonest item's count. #}
{% macro has_budget(settings) %}
    {{ return(not (
        settings.get("min_count") or settings.get("min_support") or settings.get("top_k")
        or "sas" in (settings.get("preset"), settings.get("layout"))
    )) }}
{% endmacro %}


{# The most itemsets with two or more items that a run without a support finds. #}
{% macro itemset_budget() %}
    {{ return(20000) }}
{% endmacro %}
