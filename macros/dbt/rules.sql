{# The body of a model that holds the rules of an itemsets model.
   Output: the rules table.
   Grain:  one row per rule that meets the thresholds. #}
{% macro rules(itemsets) %}
    {% set run = assoc.rules_run(itemsets, kwargs) %}
    {% if run.settings.alpha %}
        {% do assoc.check_has_record(itemsets, "`alpha`") %}
    {% endif %}
    {% if assoc.may_read([itemsets]) %}
        {{ return(assoc.run_plans(run, assoc.start_rules)) }}
    {% endif %}
    {# Right for itemsets of any size that max_size allows. #}
    {{ return(assoc.rules_of(run, run.settings, 50)) }}
{% endmacro %}
