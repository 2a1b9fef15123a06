{# A run's tables in the layout that its settings name. Layouts drop ids and counts, so the standard
   itemsets go along, from which the rules can be made again.
   Input and output: a mapping of table names to relations. #}
{% macro laid_out(run, tables) %}
    {% if run.settings.layout == "standard" %}
        {{ return(tables) }}
    {% endif %}
    {% set total = "(select total_basket_count from " ~ run.record ~ " as run_record)" %}
    {% set rules, itemsets = (
        assoc.sas_rules(tables.rules, run.max_size),
        assoc.sas_itemsets(tables.itemsets, run.max_size, total)
    ) if run.settings.layout == "sas" else (
        assoc.mlxtend_rules(tables.rules), assoc.mlxtend_itemsets(tables.itemsets)
    ) %}
    {{ return(dict(
        tables, rules="(" ~ rules ~ ")", itemsets="(" ~ itemsets ~ ")",
        standard_itemsets=tables.itemsets
    )) }}
{% endmacro %}
