{# Whether the current model's SQL may be fitted to what these relations hold now. That is so only
   while dbt builds a table from them: a view or a compiled file outlives their rows, and a common
   table expression cannot be read from outside its query. #}
{% macro may_read(relations) %}
    {% for relation in relations if relation is string or relation.is_cte %}
        {{ return(false) }}
    {% endfor %}
    {{ return(
        assoc.is_building() and config.get("materialized") in ("table", "incremental")
    ) }}
{% endmacro %}
