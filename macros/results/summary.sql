{# Sum up some itemsets and their rules.
   Result: {summary, advice, record}: the summary's query, its advice, and the record's row. #}
{% macro summary_stage() %}
    {{ return({
        "start": assoc.count_rules,
        "arguments": {
            "tables": "{itemsets, rules, record, rule_record}, the relations to sum up.",
            "settings": "The settings of the rules, as rules_stage takes them.",
            "output": "Where the results go, or none.",
        },
        "state": {"outcome": "The record's row, with the number of rules as counted_rules."},
    }) }}
{% endmacro %}


{% macro count_rules(stage) %}
    {{ return(assoc.continue_with(assoc.look_for_best_rules, [assoc.read_step("outcome",
        "select (select count(*) from " ~ stage.tables.rules ~ ") as counted_rules, run_record.*"
        ~ " from " ~ stage.tables.record ~ " as run_record"
    )])) }}
{% endmacro %}


{% macro look_for_best_rules(stage, answers) %}
    {% set outcome = answers.outcome[0] %}
    {% do stage.update({"outcome": outcome}) %}
    {% if outcome.counted_rules or outcome.advice %}
        {{ return(assoc.finish_summary(stage, outcome.advice)) }}
    {% endif %}
    {{ return(assoc.continue_with(assoc.advise_on_thresholds, [
        assoc.read_step("best", assoc.best_measures(stage.tables, stage.settings, outcome.max_size))
    ])) }}
{% endmacro %}


{% macro advise_on_thresholds(stage, answers) %}
    {{ return(assoc.finish_summary(
        stage, assoc.threshold_advice(stage.settings, answers.best[0])
    )) }}
{% endmacro %}


{% macro finish_summary(stage, advice) %}
    {% set summary = assoc.summary_of(
        stage.tables, stage.output, assoc.text_literal(advice),
        assoc.count_literal(stage.outcome.counted_rules)
    ) %}
    {{ return(assoc.finish_with({"summary": summary, "advice": advice, "record": stage.outcome})) }}
{% endmacro %}


{# Input:  the tables as above, and SQL for the advice, which can read the run record.
   Output: the summary table.
   Grain:  one row. #}
{% macro summary_of(tables, output, advice, rule_count=none) %}
select
    {{ assoc.version_cell() }},
    {{ assoc.record_columns() | join(", ") }},
    rule_record.*,
    {{ rule_count or "(select count(*) from " ~ tables.rules ~ ")" }} as rule_count,
    {{ advice }} as advice,
    {{ assoc.output_cell(output) }}
from {{ tables.record }} as run_record
cross join {{ tables.rule_record }} as rule_record
{% endmacro %}
