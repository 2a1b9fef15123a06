{# Sum up some sequences and their rules. Result: the query for the sequence_summary table. #}
{% macro sequence_summary_stage() %}
    {{ return({
        "start": assoc.count_sequence_rules,
        "arguments": {
            "tables": "{sequences, rules, record, rule_record}, the relations to sum up.",
            "settings": "The settings of the rules.",
            "output": "Where the results go, or none.",
        },
    }) }}
{% endmacro %}


{% macro count_sequence_rules(stage) %}
    {{ return(assoc.continue_with(assoc.look_for_best_sequence_rules, [
        assoc.read_step("rules", "select count(*) as rule_count from " ~ stage.tables.rules)
    ])) }}
{% endmacro %}


{% macro look_for_best_sequence_rules(stage, answers) %}
    {% if answers.rules[0].rule_count %}
        {{ return(assoc.finish_sequence_summary(stage, none)) }}
    {% endif %}
    {% set all_rules = assoc.rules_of_sequences(
        stage.tables.sequences, {"min_confidence": 0, "min_lift": none}
    ) %}
    {{ return(assoc.continue_with(assoc.advise_on_sequence_thresholds, [
        assoc.read_step("best", assoc.best_among(all_rules, stage.settings))
    ])) }}
{% endmacro %}


{% macro advise_on_sequence_thresholds(stage, answers) %}
    {% set best = answers.best[0] %}
    {{ return(assoc.finish_sequence_summary(
        stage, none if best.confidence is none else assoc.threshold_advice(stage.settings, best)
    )) }}
{% endmacro %}


{% macro finish_sequence_summary(stage, advice) %}
    {{ return(assoc.finish_with(
        assoc.sequence_summary_of(stage.tables, stage.output, assoc.text_literal(advice))
    )) }}
{% endmacro %}


{# Output: the sequence_summary table, with this SQL for advice on rules unless the record has
           its own.
   Grain:  one row. #}
{% macro sequence_summary_of(tables, output, advice) %}
select
    {{ assoc.version_cell() }},
    source, shape, item, item_columns, quantity, row_filter, missing_words, fill_down,
    item_separator, bins, decimal_mark,
    rows_read, rows_filtered, rows_removed, rows_without_time, rows_without_customer,
    rows_without_item, baskets_without_purchase as visits_without_purchase, total_customer_count,
    visit_count, item_count, time_unit, min_support, min_count, max_size, exclude_item,
    products, product_key, level_columns, unlisted_item_count, customer,
    {{ assoc.recorded_settings(["sequences"]).values() | map(attribute="column") | join(", ") }},
    candidates_per_level, sequences_per_level, stopped_at_max_size, sequence_count,
    min_confidence, min_lift, layout,
    (select count(*) from {{ tables.rules }}) as rule_count,
    coalesce(advice, {{ advice }}) as advice,
    {{ assoc.output_cell(output) }}
from {{ tables.record }} as run_record
cross join {{ tables.rule_record }} as rule_record
{% endmacro %}
