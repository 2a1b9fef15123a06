{# The body of a model that holds the rules of an itemsets model.
   Output: the rules table.
   Grain:  one row per rule that meets the thresholds. #}
{% macro rules(itemsets) %}
    {% set given = assoc.resolve_settings(kwargs, ["rules"]) %}
    {% do assoc.note_rule_request("rules", given) %}
    {% set record = assoc.mining_record(itemsets) %}
    {% set settings = assoc.with_mined_settings(given, record, record.size_classes) %}
    {% if assoc.is_building() and not itemsets.is_cte %}
        {# This checks the limits, for a view too. #}
        {% set fitted = assoc.carry_out(assoc.rules_stage, {
            "itemsets": assoc.table_name(itemsets), "record": record.relation,
            "settings": settings,
        }) %}
        {% if assoc.may_read([itemsets]) %}
            {{ return(assoc.model_query(fitted)) }}
        {% endif %}
    {% endif %}
    {# A view must be right for itemsets of any size that max_size allows. PostgreSQL is slow to
       plan so long a query, but drops the view whenever they are mined again. #}
    {% set largest = record.settings.get("max_size", 50)
        if execute and adapter.type() == "postgres" else 50 %}
    {% set size_classes = settings.size_classes and dict(settings.size_classes, depth=largest) %}
    {{ return(assoc.model_query(assoc.rules_of(
        assoc.table_name(itemsets), record.relation,
        dict(settings, size_classes=size_classes, max_size=largest), largest
    ))) }}
{% endmacro %}
