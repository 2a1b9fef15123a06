{# Mine a source. Its tables are itemsets and run, size_classes unless the source is a table,
   item_ancestors with `level`, and bad_data if null_rows asks for it. The result also has the
   `settings`, with columns and items as the source spells them, and the size_class_depth. #}
{% macro itemsets_stage() %}
    {{ return(assoc.analysis_stage(assoc.open_for_itemsets)) }}
{% endmacro %}


{% macro open_for_itemsets(stage) %}
    {% do assoc.check_series(stage.settings) %}
    {{ return(assoc.open_source(stage, assoc.mine_itemsets)) }}
{% endmacro %}


{% macro mine_itemsets(stage, opened) %}
    {% do stage.update({"opened": opened}) %}
    {{ return(assoc.call_stage(assoc.mining_stage, {"opened": opened}, assoc.finish_itemsets)) }}
{% endmacro %}


{% macro finish_itemsets(stage, mined) %}
    {% set tables = {"itemsets": mined.itemsets, "run": mined.record} %}
    {% if mined.size_classes.table %}
        {% do tables.update({"size_classes": mined.size_classes.table}) %}
    {% endif %}
    {% if stage.settings.level %}
        {% do tables.update(
            {"item_ancestors": "select * from " ~ stage.opened.lines.products.ancestors}
        ) %}
    {% endif %}
    {% if stage.opened.reading.bad_data %}
        {% do tables.update({"bad_data": stage.opened.reading.bad_data}) %}
    {% endif %}
    {{ return(assoc.finish_with({
        "tables": tables,
        "settings": stage.opened.settings,
        "size_class_depth": mined.size_classes.depth,
    })) }}
{% endmacro %}
