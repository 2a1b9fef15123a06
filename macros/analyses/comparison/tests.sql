{# Count some rules in every group, and weigh the evidence that each differs between two.
   Result: {table, pairs, lines}: a table of paired_counts, one of group_pairs, and the lines in
           their segments. #}
{% macro group_tests_stage() %}
    {{ return({
        "start": assoc.recount_in_segments,
        "arguments": {
            "lines": "Lines with segment columns, not yet in segments.",
            "itemsets": "A table of (itemset_id, set_size), with every subset of each.",
            "rules": "A table of their rules.",
            "depth": "The size of the largest rule.",
            "settings": "The settings of the comparison.",
        },
        "state": {
            "search": "The recount's search.",
            "classes": "The query for the segments' size classes, or none for a table.",
        },
    }) }}
{% endmacro %}


{% macro recount_in_segments(stage) %}
    {{ return(assoc.call_stage(assoc.recount_stage, {
        "lines": stage.lines, "itemsets": stage.itemsets, "prefix": "new"
    }, assoc.class_segment_baskets)) }}
{% endmacro %}


{% macro class_segment_baskets(stage, recounted) %}
    {% do stage.update({"search": recounted.search}) %}
    {% if stage.settings.shape == "table" %}
        {{ return(assoc.count_segment_customers(stage, {"table": none})) }}
    {% endif %}
    {{ return(assoc.call_stage(assoc.size_classes_stage, {
        "lines": stage.lines, "search": stage.search, "depth": stage.depth, "is_recount": true
    }, assoc.count_segment_customers)) }}
{% endmacro %}


{% macro count_segment_customers(stage, classes) %}
    {% do stage.update({"classes": classes.table}) %}
    {% if not stage.lines.customers %}
        {{ return(assoc.test_groups(stage, none)) }}
    {% endif %}
    {{ return(assoc.call_stage(
        assoc.customer_counts_stage, {"search": stage.search}, assoc.test_groups
    )) }}
{% endmacro %}


{% macro test_groups(stage, customer_counts) %}
    {% set lines, settings = stage.search.lines, stage.settings %}
    {% set has_rest = assoc.compares_with_rest(settings) %}
    {% set own, placed = assoc.work_table(stage, "own"), assoc.work_table(stage, "placed") %}
    {% set found = assoc.counted_itemsets(stage.search, settings, customer_counts) %}
    {% set steps = assoc.create_steps(stage, "pairs", assoc.group_pairs(lines, settings))
        + assoc.create_steps(stage, "own", assoc.segment_counts(lines, stage.itemsets, found))
        + assoc.create_steps(stage, "counts", "select * from " ~ own
            ~ (" union all " ~ assoc.rest_counts(lines, own) if has_rest else "")
        ) %}
    {% if stage.classes and has_rest %}
        {% do steps.extend(assoc.create_steps(stage, "placed", assoc.placed_classes(stage.classes))
            + assoc.create_steps(stage, "classes",
                stage.classes ~ " union all " ~ assoc.rest_classes(lines, placed)
            )
        ) %}
    {% elif stage.classes %}
        {% do steps.extend(assoc.create_steps(stage, "classes", stage.classes)) %}
    {% endif %}
    {% do steps.extend(
        assoc.create_steps(stage, "group_rules", assoc.rules_in_groups(stage))
        + assoc.create_steps(stage, "recounted", assoc.recounted_rules(
            assoc.work_table(stage, "group_rules"), assoc.work_table(stage, "counts"),
            stage.classes and assoc.work_table(stage, "classes"), {"by": true}, 1
        ))
        + assoc.create_steps(stage, "tested", assoc.paired_counts(stage))
    ) %}
    {{ return(assoc.finish_with({
        "table": assoc.work_table(stage, "tested"),
        "pairs": assoc.work_table(stage, "pairs"),
        "lines": lines,
    }, steps)) }}
{% endmacro %}


{# A pair of items has one test, so it stands once, in the direction that is more confident overall.
   Output: segment_id (of a group), rule_id, the sides' ids and sizes, and with customers
           customer_share: the customers per basket that holds the rule there.
   Grain:  one row per group and rule. #}
{% macro rules_in_groups(stage) %}
{% set totals = "(select itemset_id, sum(new_basket_count) as basket_count from "
    ~ assoc.work_table(stage, "own") ~ " as own group by itemset_id)" %}
select
    counts.segment_id, rule_id, antecedent_id, consequent_id, antecedent_size, consequent_size
    {% if stage.lines.customers %},
    coalesce({{ assoc.ratio("new_customer_count", "new_basket_count") }}, 1) as customer_share
    {% endif %}
from {{ stage.rules }} as rules
inner join {{ totals }} as antecedents on antecedents.itemset_id = rules.antecedent_id
inner join {{ totals }} as consequents on consequents.itemset_id = rules.consequent_id
inner join {{ assoc.work_table(stage, "counts") }} as counts
    on counts.itemset_id = {{ assoc.bit_xor("rules.antecedent_id", "rules.consequent_id") }}
where antecedent_size > 1
    or antecedents.basket_count < consequents.basket_count
    or (antecedents.basket_count = consequents.basket_count and antecedent_id < consequent_id)
{% endmacro %}


{# The columns that a comparison has for each of its two groups. #}
{% macro group_measures() %}
    {{ return(assoc.rule_counts() + ["confidence", "expected_basket_count"]) }}
{% endmacro %}


{# A customer's further baskets with the same items are no further evidence.
   Output: segment_id, rule_id, group_measures, the same after against_, and change_cells.
   Grain:  one row per pair of groups and rule that meets the thresholds in either. #}
{% macro paired_counts(stage) %}
{% set settings, groups = stage.settings, [] %}
{% for name in ("ours", "theirs") %}
    {% do groups.append({
        "count": name ~ ".new_basket_count",
        "expected": name ~ ".new_expected_basket_count",
        "antecedent": name ~ ".new_antecedent_basket_count",
        "consequent": name ~ ".new_consequent_basket_count",
    }) %}
{% endfor %}
select
    pairs.segment_id,
    ours.rule_id,
    {% for name in assoc.group_measures() %}
    ours.new_{{ name }} as {{ name }},
    theirs.new_{{ name }} as against_{{ name }},
    {% endfor %}
    {{ assoc.change_cells(groups[0], groups[1],
        "least(ours.customer_share, theirs.customer_share)" if stage.lines.customers else 1
    ) }}
from {{ assoc.work_table(stage, "pairs") }} as pairs
inner join {{ assoc.work_table(stage, "recounted") }} as ours on ours.segment_id = pairs.segment_id
inner join {{ assoc.work_table(stage, "recounted") }} as theirs
    on theirs.segment_id = pairs.against_id and theirs.rule_id = ours.rule_id
where {{ assoc.meets_thresholds("ours", settings) }}
    or {{ assoc.meets_thresholds("theirs", settings) }}
{% endmacro %}


{% macro meets_thresholds(group, settings) -%}
    (
        {{ group }}.new_basket_count >= {{ settings.min_count or 1 }}
        and {{ group }}.new_support >= {{ assoc.double_literal(settings.min_support or 0) }}
        and {{ group }}.new_confidence >= {{ assoc.double_literal(settings.min_confidence) }}
    )
{%- endmacro %}
