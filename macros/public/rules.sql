{# The body of a model that holds the rules of an itemsets model.
   Output: the rules table.
   Grain:  one row per rule that meets the thresholds. #}
{% macro rules(itemsets) %}
    {% set settings = assoc.resolve_settings(kwargs, ["rules"]) %}
    {% do assoc.note_rule_request("rules", settings) %}
    {% set run = assoc.rules_run(itemsets, settings) %}
    {% if assoc.is_building() and not itemsets.is_cte %}
        {# This checks the limits, for a view too. #}
        {% set fitted = assoc.run_plans(run, assoc.start_rules) %}
        {% if assoc.may_read([itemsets]) %}
            {{ return(fitted) }}
        {% endif %}
    {% endif %}
    {# Right for itemsets of any size that max_size allows. #}
    {{ return(assoc.rules_of(run, run.settings, 50)) }}
{% endmacro %}


{# A run that reads an itemsets model. #}
{% macro rules_run(itemsets, settings) %}
    {% set record = assoc.mining_record(itemsets) %}
    {% set run = assoc.model_run(assoc.with_mined_settings(settings, record.settings)) %}
    {% do run.update({"itemsets": itemsets | string, "record": record.relation}) %}
    {{ return(run) }}
{% endmacro %}
