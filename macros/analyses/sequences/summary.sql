{# What the loop knows.
   Output: the columns of a run record, and those that the summary adds for sequences.
   Grain:  one row. #}
{% macro sequence_record(run, advice) %}
{% set share = run.settings.min_support or run.min_count / run.customer_count %}
select
    as_baskets.*,
    {{ assoc.count_literal(run.rows_without_time) }} as rows_without_time,
    rows_without_basket - {{ run.rows_without_time }} as rows_without_customer,
    {{ assoc.count_literal(run.customer_count) }} as total_customer_count,
    total_basket_count as visit_count,
    {{ assoc.text_literal(run.time_unit) }} as time_unit,
    {{ assoc.setting_cells(
        dict(run.settings, min_support=share, min_count=run.min_count), ["itemsets", "sequences"]
    ) }},
    {{ assoc.count_array(run.levels | map(attribute="candidates")) }} as candidates_per_level,
    {{ assoc.count_array(run.levels | map(attribute="itemsets")) }} as sequences_per_level,
    {{ run.stopped_at_max_size | lower }} as stopped_at_max_size,
    {{ assoc.count_literal(run.levels | sum(attribute="itemsets")) }} as sequence_count,
    {{ assoc.json_literal(assoc.settings_to_record(run)) }} as mining_settings,
    {{ assoc.text_literal(advice) }} as advice
from (select {{ assoc.source_record(run) }}) as as_baskets
{% endmacro %}


{# Output: customer_count, of the commonest step from one of the 100 commonest items to another.
   Grain:  one row. #}
{% macro commonest_step(run) %}
with reaches as (
    select usable.item, customer, min(visit) as first_visit, max(visit) as last_visit
    from {{ run.lines }} as usable
    inner join ({{ assoc.hundred_commonest(run) }}) as common on common.item = usable.item
    inner join {{ assoc.work_table(run, "visit_keys") }} as visit_keys
        on {{ assoc.same_basket(run, "visit_keys", "usable") }}
    group by usable.item, customer
)
select max(customer_count) as customer_count
from (
    select count(*) as customer_count
    from reaches as earlier
    inner join reaches as later
        on later.customer = earlier.customer and later.last_visit > earlier.first_visit
    group by earlier.item, later.item
) as steps
{% endmacro %}


{% macro step_advice(run, commonest) %}
    {% set settings = run.settings %}
    {% if 1 in (settings.max_size, settings.max_elements) %}
        {{ return("A rule needs two elements: raise `max_size` and `max_elements` to 2.") }}
    {% elif run.basket_count == run.customer_count %}
        {{ return("No customer has two visits: check `customer`, `time` and `same`.") }}
    {% endif %}
    {% set finding = "No item follows another for " ~ assoc.thousands(run.min_count)
        ~ " customers" %}
    {% if (commonest or 0) >= run.min_count %}
        {{ return(finding ~ " in time: loosen `min_gap`, `max_gap` or `window`.") }}
    {% endif %}
    {{ return(finding ~ ": lower `min_count` to " ~ (commonest or 1) ~ " or less.") }}
{% endmacro %}


{# From the tables run.sequences, run.rules and run.record to the query for their summary. #}
{% macro start_sequence_summary(run, answers) %}
    {% if "best" in answers %}
        {% set best = answers.best[0] %}
        {{ return(assoc.finish_with(run, assoc.sequence_summary_of(
            run, none if best.confidence is none else assoc.threshold_advice(run.settings, best)
        ))) }}
    {% elif not answers %}
        {{ return(assoc.continue_with(assoc.start_sequence_summary, [
            assoc.read_step("rules", "select count(*) as rule_count from " ~ run.rules)
        ])) }}
    {% elif answers.rules[0].rule_count %}
        {{ return(assoc.finish_with(run, assoc.sequence_summary_of(run, none))) }}
    {% endif %}
    {% set all_rules = assoc.rules_of_sequences(
        run.sequences, {"min_confidence": 0, "min_lift": none}
    ) %}
    {{ return(assoc.continue_with(assoc.start_sequence_summary, [
        assoc.read_step("best", assoc.best_among(all_rules, run.settings))
    ])) }}
{% endmacro %}


{# Output: the sequence_summary table, with this advice on rules unless the record has its own.
   Grain:  one row. #}
{% macro sequence_summary_of(run, advice) %}
select
    {{ assoc.version_cell() }},
    source, shape, item, item_columns, quantity, row_filter, item_separator, bins,
    decimal_mark, rows_read, rows_filtered, rows_removed, rows_without_time, rows_without_customer,
    rows_without_item, baskets_without_purchase as visits_without_purchase, total_customer_count,
    visit_count, item_count, time_unit, min_support, min_count, max_size, exclude_item,
    {{ assoc.recorded_settings(["sequences"]).values() | join(", ", attribute="column") }},
    candidates_per_level, sequences_per_level, stopped_at_max_size, sequence_count,
    min_confidence, min_lift, layout,
    (select count(*) from {{ run.rules }}) as rule_count,
    coalesce(advice, {{ assoc.text_literal(advice) }}) as advice,
    {{ assoc.output_cell(run) }}
from {{ run.record }} as run_record
cross join {{ assoc.rule_record_relation(run) }} as rule_record
{% endmacro %}
