{# Add to a search what its rules need: each itemset's customers, names and value, and the
   size classes.
   Result: {itemsets, size_classes}: the query for the itemsets table, and the result of
           size_classes_stage. For `shape` table that has a depth of 0 and no table. #}
{% macro itemset_tables_stage() %}
    {{ return({
        "start": assoc.add_customer_counts,
        "arguments": {
            "lines": "The lines that were searched, before they were put in segments.",
            "search": "The search.",
            "settings": "The settings of the search.",
        },
        "state": {"itemsets": "The query for the itemsets table."},
    }) }}
{% endmacro %}


{% macro add_customer_counts(stage) %}
    {% if not stage.lines.customers %}
        {{ return(assoc.add_values(stage, none)) }}
    {% endif %}
    {{ return(assoc.call_stage(
        assoc.customer_counts_stage, {"search": stage.search}, assoc.add_values
    )) }}
{% endmacro %}


{% macro add_values(stage, customer_counts) %}
    {% set itemsets = assoc.all_itemsets(stage.search, stage.settings, customer_counts) %}
    {% if not stage.lines.money %}
        {{ return(assoc.add_size_classes(stage, itemsets)) }}
    {% endif %}
    {{ return(assoc.call_stage(assoc.values_stage, {
        "lines": dict(stage.lines, basket_count=stage.search.lines.basket_count),
        "itemsets": itemsets, "settings": stage.settings,
    }, assoc.add_size_classes)) }}
{% endmacro %}


{% macro add_size_classes(stage, itemsets) %}
    {% do stage.update({"itemsets": itemsets}) %}
    {% if stage.settings.shape == "table" %}
        {{ return(assoc.finish_itemset_tables(stage, {"table": none, "depth": 0})) }}
    {% endif %}
    {{ return(assoc.call_stage(assoc.size_classes_stage, {
        "lines": stage.lines, "search": stage.search,
        "depth": assoc.size_class_depth(stage.search, stage.settings),
    }, assoc.finish_itemset_tables)) }}
{% endmacro %}


{# Counting the sides of every rule by size class can take twice as long as the search did. So a
   run with many itemsets or lines counts single items only, unless its settings need more. #}
{% macro size_class_depth(search, settings) %}
    {% set levels = search.levels[:settings.max_size] | selectattr("itemsets") | list %}
    {% set is_small = assoc.total(levels[1:], "itemsets") <= assoc.itemset_budget()
        and search.lines.line_count <= assoc.most_adjusted_lines() %}
    {% set counts_all = is_small or assoc.excludes_pairs(settings)
        or settings.adjust_all or settings.get("alpha") or assoc.required_items(settings) %}
    {{ return(levels | length if counts_all else 2) }}
{% endmacro %}


{% macro most_adjusted_lines() %}
    {{ return(2000000) }}
{% endmacro %}


{% macro finish_itemset_tables(stage, size_classes) %}
    {{ return(assoc.finish_with({"itemsets": stage.itemsets, "size_classes": size_classes})) }}
{% endmacro %}


{% macro call_itemset_tables(lines, search, settings, then) %}
    {{ return(assoc.call_stage(
        assoc.itemset_tables_stage, {"lines": lines, "search": search, "settings": settings}, then
    )) }}
{% endmacro %}


{# Store those tables as `itemsets` and `size_classes`, and go on to then(stage, rules) with the
   query for their rules. #}
{% macro call_rules_of(stage, tables, record, settings, then, steps=[]) %}
    {% set classes = tables.size_classes and tables.size_classes.table %}
    {{ return(assoc.call_stage(assoc.rules_stage, {
        "itemsets": assoc.work_table(stage, "itemsets"),
        "record": record,
        "settings": dict(settings, size_classes=classes
            and dict(tables.size_classes, table=assoc.work_table(stage, "size_classes"))
        ),
    }, then,
        assoc.create_steps(stage, "itemsets", tables.itemsets)
        + (assoc.create_steps(stage, "size_classes", classes) if classes else [])
        + steps
    )) }}
{% endmacro %}
