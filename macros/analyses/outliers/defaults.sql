{# A run without a support takes its count from the data (see counting/budget.sql). Every row is
   matched with every itemset and rule, so the budget is far smaller than that of mining. #}

{# The settings of such a run. A size of 3 spends the budget on rarer values, not on longer rules.
   Without a least lift, any value would "imply" one that nearly all rows have. #}
{% macro with_outlier_budget(settings) %}
    {% set defaults = {"itemset_budget": 2500, "floor_percent": 30} %}
    {% for name, value in {"max_size": 3, "min_lift": 1.1}.items() if name not in settings.named %}
        {% do defaults.update({name: value}) %}
    {% endfor %}
    {{ return(dict(settings, **defaults)) }}
{% endmacro %}


{% macro is_budgeted(stage) %}
    {{ return("itemset_budget" in stage.settings) }}
{% endmacro %}


{# Such a run is not refused for a limit that the user never chose. #}
{% macro is_limited(stage) %}
    {{ return(not assoc.is_budgeted(stage) or "max_exceptions" in stage.settings.named) }}
{% endmacro %}
