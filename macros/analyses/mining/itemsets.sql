{# Mine a source. Its tables are itemsets and run, size_classes unless the source is a table,
   item_ancestors with `level`, and bad_data if null_rows asks for it. The result also has the
   `settings`, with columns and items as the source spells them, the size_class_depth, the
   `sizes` that rules_stage takes, and the query too_rare. #}
{% macro itemsets_stage() %}
    {{ return(assoc.analysis_stage(assoc.open_for_itemsets)) }}
{% endmacro %}


{% macro open_for_itemsets(stage) %}
    {{ return(assoc.open_source(stage, assoc.mine_itemsets)) }}
{% endmacro %}


{% macro mine_itemsets(stage, opened) %}
    {% do stage.update({"opened": opened}) %}
    {# A host that gives the settings of rules as well is about to make them. #}
    {% set settings = dict(opened.settings, splits_itemsets="max_rules" in opened.settings) %}
    {{ return(assoc.call_stage(
        assoc.mining_stage, {"opened": dict(opened, settings=settings)}, assoc.finish_itemsets
    )) }}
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
        "sizes": mined.search.levels[:stage.settings.max_size] | selectattr("itemsets") | list,
        "too_rare": assoc.too_rare_items(stage.opened, mined.search),
    })) }}
{% endmacro %}


{# The items that are not frequent, for a report to say so. Their baskets were never counted, but
   can be no more than their lines. A run that mines only parts of its source lists none.
   Output: item_name, line_count.
   Grain:  one row per such item. #}
{% macro too_rare_items(opened, search) %}
{% set settings, has_names = opened.settings, assoc.has_names(opened.settings) %}
select
    {{ assoc.as_text("counts.item_name" if has_names else "counts.item") }} as item_name,
    cast(counts.line_count as bigint) as line_count
from {{ opened.lines.products.catalog if has_names else opened.lines.item_counts }} as counts
{% if settings.by or settings.holdout or assoc.required_items(settings) %}
where 1 = 0
{% else %}
left join {{ search.levels[0].table }} as frequent on frequent.item_1 = counts.item
where counts.line_count > 0 and frequent.item_1 is null
{% endif %}
{% endmacro %}
