{# The most rules that itemsets can give, and the largest size up to which they fit max_rules.
   Input: rows of (size, itemsets) in order of size. A row's `movable`, if it has one, is how
          many of an itemset's items can be in a consequent. #}
{% macro rule_bound(settings, rows) %}
    {% set bound = {"rules": 0, "fitting_size": 1} %}
    {% for row in rows %}
        {% for moved in range(1, row.size)[:settings.max_consequent_size] %}
            {% set ways = assoc.choose(row.get("movable", row.size), moved) %}
            {% do bound.update({"rules": bound.rules + row.itemsets * ways}) %}
        {% endfor %}
        {% if bound.rules <= settings.max_rules and (loop.last or loop.nextitem.size > row.size) %}
            {% do bound.update({"fitting_size": row.size}) %}
        {% endif %}
    {% endfor %}
    {{ return(bound) }}
{% endmacro %}


{# The limit for a run whose long steps are behind it or under way. A default limit is there to save
   time, which a refusal then no longer does, so it leaves room for a forecast that fell short. #}
{% macro late_limit(settings, name) %}
    {{ return(settings[name] * (2 if name in settings.unset else 1)) }}
{% endmacro %}
