{# Recount stored rules on a source, and test which have changed. Its tables are rules, with their
   new counts, and run. #}
{% macro score_stage() %}
    {{ return(assoc.analysis_stage(assoc.open_for_score, {
        "recounted": "The result of recount_stage.",
    })) }}
{% endmacro %}


{% macro open_for_score(stage) %}
    {{ return(assoc.open_source(stage, assoc.recount_stored_itemsets)) }}
{% endmacro %}


{% macro recount_stored_itemsets(stage, opened) %}
    {% do stage.update({"opened": opened}) %}
    {{ return(assoc.call_stage(assoc.recount_stage, {
        "lines": opened.lines, "itemsets": stage.stored.itemsets, "prefix": "new"
    }, assoc.class_new_baskets)) }}
{% endmacro %}


{# The new baskets allow for size wherever the stored rules do. #}
{% macro class_new_baskets(stage, recounted) %}
    {% do stage.update({"recounted": recounted}) %}
    {% if not stage.settings.size_class_depth %}
        {{ return(assoc.finish_score(stage, none)) }}
    {% endif %}
    {{ return(assoc.call_stage(assoc.size_classes_stage, {
        "lines": stage.opened.lines, "search": recounted.search,
        "depth": stage.settings.size_class_depth, "is_recount": true,
    }, assoc.finish_score)) }}
{% endmacro %}


{% macro finish_score(stage, classes) %}
    {% set scored, settings = assoc.work_table(stage, "scored"), stage.settings %}
    {% set recounted = assoc.recounted_rules(
        stage.stored.rules, assoc.work_table(stage, "recounts"),
        classes and assoc.work_table(stage, "classes"), {"by": settings.stored_by},
        classes.depth - 1 if classes else none
    ) %}
    {% set steps = assoc.create_steps(stage, "recounts", stage.recounted.itemsets)
        + (assoc.create_steps(stage, "classes", classes.table) if classes else [])
        + assoc.create_steps(stage, "tested", assoc.tested_scores(recounted, settings))
        + assoc.create_steps(stage, "scored", assoc.scored_rules(stage)) %}
    {% set opened = dict(stage.opened, lines=stage.recounted.search.lines) %}
    {{ return(assoc.finish_with({"tables": {
        "rules": "select * from " ~ scored,
        "run": assoc.score_summary(opened, scored, stage.output),
    }}, steps)) }}
{% endmacro %}


{% macro scored_columns(settings) %}
    {% set new = assoc.rule_counts() + ["support", "confidence", "lift"] %}
    {{ return((assoc.segment_names(settings.stored_by) + [
        "rule_id", "rule_text", "antecedent", "consequent",
        "basket_count", "support", "confidence", "lift", "new_" ~ new | join(", new_"),
    ]) | join(", ")) }}
{% endmacro %}


{# A rule that was stored without an expected count is tested by its plain lift, then and now.
   Input:  a query of recounted_rules.
   Output: scored_columns, adjusted_lift, new_adjusted_lift, and change_cells.
   Grain:  one row per rule. #}
{% macro tested_scores(recounted, settings) %}
{% set stored = "expected_basket_count" if settings.is_adjusted else assoc.double_literal(none) %}
{% set groups = [] %}
{% for prefix in ("new_", "") %}
    {% set count, antecedent, consequent, total = (
        prefix ~ assoc.rule_counts() | join("," ~ prefix)
    ).split(",") %}
    {% do groups.append({
        "count": count, "antecedent": antecedent, "consequent": consequent,
        "expected": "case when " ~ stored ~ " is null then "
            ~ assoc.ratio(assoc.product(antecedent, consequent), total)
            ~ " else " ~ (prefix ~ "expected_basket_count" if prefix else stored) ~ " end",
    }) %}
{% endfor %}
select
    {{ assoc.scored_columns(settings) }},
    {{ assoc.adjusted_lift("basket_count", groups[1].expected) }} as adjusted_lift,
    {{ assoc.adjusted_lift("new_basket_count", groups[0].expected) }} as new_adjusted_lift,
    {{ assoc.change_cells(groups[0], groups[1],
        assoc.ratio("customer_count", "basket_count") if settings.mined.get("customer") else 1
    ) }}
from ({{ recounted }}) as recounted
{% endmacro %}


{# Output: the table of scored rules.
   Grain:  one row per rule. #}
{% macro scored_rules(stage) %}
select {{ assoc.scored_columns(stage.settings) }}, change, adjusted_lift, new_adjusted_lift, p_value
from ({{ assoc.with_changes(assoc.work_table(stage, "tested")) }}) as changes
{% endmacro %}


{# Output: what was read, how many rules changed in each way, and advice.
   Grain:  one row. #}
{% macro score_summary(opened, scored, output) %}
select
    {{ assoc.source_record(opened) }},
    count(*) as rule_count,
    {{ assoc.change_counts() }},
    {{ assoc.text_literal(opened.mismatch) }} as advice,
    {{ assoc.output_cell(output) }}
from {{ scored }} as scored
{% endmacro %}


{# The rules that have changed beyond chance, for people to read. A pair shows in one direction. #}
{% macro clearest_changes(scored, count) %}
select change, basket_count, new_basket_count, adjusted_lift, new_adjusted_lift, rule_text
from (
    select
        scored.*,
        row_number() over (
            partition by basket_count, new_basket_count, p_value order by confidence desc, rule_id
        ) as direction
    from {{ scored }} as scored
    where change in ('stronger', 'weaker')
) as changed
where direction = 1
order by p_value, rule_id
limit {{ count }}
{% endmacro %}
