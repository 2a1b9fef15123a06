{# From a run's tables to the query for its summary. run.record and run.rules name them. #}

{% macro start_summary(run, answers) %}
    {{ return(assoc.continue_with(assoc.plan_summary, [assoc.read_step("outcome",
        "select (select count(*) from " ~ run.rules ~ ") as rule_count, advice, max_size from "
        ~ run.record ~ " as run_record"
    )])) }}
{% endmacro %}


{% macro plan_summary(run, answers) %}
    {% set outcome = answers.outcome[0] %}
    {% do run.update(outcome) %}
    {% if outcome.rule_count or outcome.advice %}
        {{ return(assoc.finish_with(run, assoc.summary_of(run, outcome.advice))) }}
    {% endif %}
    {{ return(assoc.continue_with(assoc.advise_on_thresholds, [assoc.read_step(
        "best", assoc.best_measures(run, run.max_size)
    )])) }}
{% endmacro %}


{% macro advise_on_thresholds(run, answers) %}
    {% do run.update({"advice": assoc.threshold_advice(run.settings, answers.best[0])}) %}
    {{ return(assoc.finish_with(run, assoc.summary_of(run, run.advice))) }}
{% endmacro %}


{# The advice is a text, or else an SQL expression on the run record.
   Output: the summary table.
   Grain:  one row. #}
{% macro summary_of(run, advice, advice_sql=none) %}
select
    {{ assoc.version_cell() }},
    {{ assoc.record_columns() | join(", ") }},
    rule_record.*,
    {{ assoc.count_literal(run.rule_count) if "rule_count" in run
        else "(select count(*) from " ~ run.rules ~ ")" }} as rule_count,
    {{ advice_sql or assoc.text_literal(advice) }} as advice,
    {{ assoc.output_cell(run) }}
from {{ run.record }} as run_record
cross join {{ assoc.rule_record_relation(run) }} as rule_record
{% endmacro %}


{# In dbt the rules are a model of their own, with a record that a view can follow. #}
{% macro rule_record_relation(run) %}
    {{ return(run.get("rule_record") or "(" ~ assoc.rule_record(run.settings) ~ ")") }}
{% endmacro %}
