{# A run's tables, with the itemsets and the layout that its settings name. Both lose something, so
   the standard itemsets then go along, from which the rules can be made again.
   Input and output: a mapping of table names to relations. #}
{% macro laid_out(tables, settings, max_size) %}
    {% if not assoc.needs_standard_itemsets(settings) %}
        {{ return(tables) }}
    {% endif %}
    {% set itemsets = tables.itemsets if settings.itemsets == "all"
        else "(" ~ assoc.condensed_itemsets(tables.itemsets, settings.itemsets) ~ ")" %}
    {% set itemsets = "(select * from " ~ itemsets ~ " as sized where set_size >= "
        ~ settings.min_size ~ ")" if settings.get("min_size") else itemsets %}
    {% set changed = {"itemsets": itemsets, "standard_itemsets": tables.itemsets} %}
    {% if settings.layout == "sas" %}
        {% set total = "(select total_basket_count from " ~ tables.summary ~ " as summary)" %}
        {% do changed.update({
            "rules": "(" ~ assoc.sas_rules(tables.rules, max_size) ~ ")",
            "itemsets": "(" ~ assoc.sas_itemsets(itemsets, max_size, total) ~ ")",
        }) %}
    {% elif settings.layout == "mlxtend" %}
        {% do changed.update({
            "rules": "(" ~ assoc.mlxtend_rules(tables.rules) ~ ")",
            "itemsets": "(" ~ assoc.mlxtend_itemsets(itemsets) ~ ")",
        }) %}
    {% endif %}
    {{ return(dict(tables, **changed)) }}
{% endmacro %}


{% macro needs_standard_itemsets(settings) %}
    {{ return(
        settings.layout != "standard" or settings.itemsets != "all"
        or (settings.get("min_size") or 1) > 1
    ) }}
{% endmacro %}


{# The rules of some sequences, in the layout that the settings name. #}
{% macro laid_out_sequence_rules(sequences, rules, settings) %}
    {{ return(rules if settings.layout == "standard"
        else "(" ~ assoc.sas_sequence_rules(sequences, rules, settings.max_size) ~ ")"
    ) }}
{% endmacro %}
