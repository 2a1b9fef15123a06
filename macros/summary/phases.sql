{# From a run's tables to the query for its summary. run.record and run.rules name them. #}

{% macro start_summary(run, answers) %}
    {{ return(assoc.continue_with(assoc.plan_summary, [assoc.read_step("outcome",
        "select (select count(*) from " ~ run.rules ~ ") as rule_count, advice, max_size from "
        ~ run.record ~ " as run_record"
    )])) }}
{% endmacro %}


{% macro plan_summary(run, answers) %}
    {% set outcome = answers.outcome[0] %}
    {% if outcome.rule_count or outcome.advice %}
        {{ return(assoc.finish_with(run, assoc.summary_of(run, outcome.advice))) }}
    {% endif %}
    {{ return(assoc.continue_with(assoc.advise_on_thresholds, [assoc.read_step(
        "best", assoc.best_measures(run.itemsets, run.settings, outcome.max_size | int)
    )])) }}
{% endmacro %}


{% macro advise_on_thresholds(run, answers) %}
    {% set advice = assoc.threshold_advice(run.settings, answers.best[0]) %}
    {{ return(assoc.finish_with(run, assoc.summary_of(run, advice))) }}
{% endmacro %}


{# The advice is a text, or else an SQL expression on the run record.
   Output: the summary table.
   Grain:  one row. #}
{% macro summary_of(run, advice, advice_sql=none) %}
select
    format_version,
    source,
    basket,
    item,
    min_support,
    min_count,
    max_size,
    {{ assoc.double_literal(run.settings.min_confidence) }} as min_confidence,
    {{ assoc.double_literal(run.settings.min_lift) }} as min_lift,
    {{ assoc.count_literal(run.settings.max_antecedent_size) }} as max_antecedent_size,
    {{ assoc.count_literal(run.settings.max_consequent_size) }} as max_consequent_size,
    {{ assoc.count_literal(run.settings.top_k) }} as top_k,
    rows_read,
    rows_removed,
    rows_without_basket,
    rows_without_item,
    total_basket_count,
    item_count,
    candidates_per_level,
    itemsets_per_level,
    stopped_at_max_size,
    itemset_count,
    (select count(*) from {{ run.rules }}) as rule_count,
    {{ advice_sql or assoc.text_literal(advice) }} as advice,
    {{ assoc.text_literal(run.output) }} as output
from {{ run.record }} as run_record
{% endmacro %}
