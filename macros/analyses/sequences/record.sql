{# What the loop knows.
   Output: the columns of a run record, and those that the summary adds for sequences.
   Grain:  one row. #}
{% macro sequence_record(stage, advice) %}
{% set lines = dict(stage.opened.lines, basket_count=stage.visits.visit_count) %}
{% set opened = dict(stage.opened, lines=lines) %}
{% set share = stage.settings.min_support
    or stage.search.min_count / (stage.visits.customer_count or 1) %}
select
    as_baskets.*,
    {{ assoc.count_literal(stage.visits.rows_without_time) }} as rows_without_time,
    rows_without_basket - {{ stage.visits.rows_without_time }} as rows_without_customer,
    {{ assoc.count_literal(stage.visits.customer_count) }} as total_customer_count,
    total_basket_count as visit_count,
    {{ assoc.text_literal(stage.visits.unit) }} as time_unit,
    {{ assoc.setting_cells(
        dict(opened.settings, min_support=share, min_count=stage.search.min_count),
        ["itemsets", "sequences"]
    ) }},
    {{ assoc.count_array(stage.search.levels | map(attribute="candidates")) }}
        as candidates_per_level,
    {{ assoc.count_array(stage.search.levels | map(attribute="itemsets")) }} as sequences_per_level,
    {{ stage.search.stopped_at_max_size | lower }} as stopped_at_max_size,
    {{ assoc.count_literal(assoc.total(stage.search.levels, "itemsets")) }} as sequence_count,
    {{ assoc.json_literal(assoc.settings_to_record(opened)) }} as mining_settings,
    {{ assoc.text_literal(advice) }} as advice
from (select {{ assoc.source_record(opened) }}) as as_baskets
{% endmacro %}


{# Output: customer_count, of the commonest step from one of the 100 commonest items to another.
   Grain:  one row. #}
{% macro commonest_step(lines, visits) %}
with visit_ranges as (
    select usable.item, customer, min(visit) as first_visit, max(visit) as last_visit
    from {{ lines.relation }} as usable
    inner join ({{ assoc.commonest_by_lines(lines, 100) }}) as common on common.item = usable.item
    inner join {{ visits.key_table }} as visit_keys
        on {{ assoc.same_basket(lines, "visit_keys", "usable") }}
    group by usable.item, customer
)
select max(customer_count) as customer_count
from (
    select count(*) as customer_count
    from visit_ranges as earlier
    inner join visit_ranges as later
        on later.customer = earlier.customer and later.last_visit > earlier.first_visit
    group by earlier.item, later.item
) as steps
{% endmacro %}


{% macro step_advice(stage, commonest) %}
    {% set settings = stage.settings %}
    {% if 1 in (settings.max_size, settings.max_elements) %}
        {{ return("A rule needs two elements: raise `max_size` and `max_elements` to 2.") }}
    {% elif stage.visits.visit_count == stage.visits.customer_count %}
        {{ return("No customer has two visits: check `customer`, `time` and `same`.") }}
    {% endif %}
    {% set finding = "No item follows another for " ~ assoc.thousands(stage.search.min_count)
        ~ " customers" %}
    {% if (commonest or 0) >= stage.search.min_count %}
        {{ return(finding ~ " in time: loosen `min_gap`, `max_gap` or `window`.") }}
    {% endif %}
    {{ return(finding ~ ": lower `min_count` to " ~ (commonest or 1) ~ " or less.") }}
{% endmacro %}
