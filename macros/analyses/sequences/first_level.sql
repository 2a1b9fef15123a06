{# The sequences of one item. Items are numbered in their own order, which keeps elements sorted. #}
{% macro start_first_level(stage) %}
    {% do stage.update({
        "levels": [],
        "budget": assoc.advice_budget(stage.settings) if stage.seeks_count
            else assoc.sequence_budget() if assoc.has_budget(stage.settings) else none,
        "raised_to": none,
        "lookups": 0,
    }) %}
    {% do assoc.show_progress(stage, stage.levels) %}
    {% set least = assoc.min_count(stage.settings, stage.visits.customer_count, 0) %}
    {% set items %}
    select
        item,
        {{ assoc.item_id("item") }} as item_id,
        cast(row_number() over (order by item) as integer) as code
    from {{ stage.lines.item_counts }} as all_items
    where line_count >= {{ least }}
    {% endset %}
    {% set counts %}
    select element, count(*) as customer_count
    from (select distinct element, customer from {{ assoc.work_table(stage, "events") }})
        as customer_items
    group by element
    {% endset %}
    {{ return(assoc.continue_with(assoc.keep_frequent_items,
        assoc.create_steps(stage, "items", items)
        + assoc.create_steps(stage, "events", assoc.coded_events(stage))
        + assoc.create_steps(stage, "item_counts", counts)
        + [assoc.read_step("commonest",
            "select max(customer_count) as customer_count, max(element) as last_code from "
            ~ assoc.work_table(stage, "item_counts")
        )]
    )) }}
{% endmacro %}


{# Output: element (the item's code), customer, visit.
   Grain:  one row per line of an item that may be frequent. #}
{% macro coded_events(stage) %}
select items.code as element, visit_keys.customer, visit_keys.visit
from {{ stage.lines.relation }} as usable
inner join {{ assoc.work_table(stage, "items") }} as items on items.item = usable.item
inner join {{ stage.visits.key_table }} as visit_keys
    on {{ assoc.same_basket(stage.lines, "visit_keys", "usable") }}
{% endmacro %}


{% macro keep_frequent_items(stage, answers) %}
    {% set commonest = assoc.counts_of(answers.commonest[0]) %}
    {% do stage.update({
        "min_count": assoc.min_count(
            stage.settings, stage.visits.customer_count, commonest.customer_count
        ),
        "numbered": commonest.last_code,
        "element_sizes": [1],
    }) %}
    {% do stage.levels.append({"size": 1, "candidates": stage.lines.item_count}) %}
    {{ return(assoc.index_items(
        stage, assoc.sequence_level_steps(stage, 1, assoc.frequent_single_items(stage))
    )) }}
{% endmacro %}


{# After the steps that make the first level, describe its items and read what their pairs cost. #}
{% macro index_items(stage, steps) %}
    {% set occurrences %}
    select distinct element, customer, visit
    from {{ assoc.work_table(stage, "events") }}
    where element in (select sequence from {{ assoc.level_table(stage, 1) }})
    order by customer
    {% endset %}
    {% set pairs %}
    select
        sum(item_count * item_count) as pair_count,
        sum(item_count) as range_count,
        (select count(*) from {{ assoc.work_table(stage, "occurrences_1") }}) as occurrence_count
    from (
        select count(*) as item_count
        from {{ assoc.work_table(stage, "visit_ranges_1") }}
        group by customer
    ) as customers
    {% endset %}
    {{ return(assoc.continue_with(assoc.plan_pairs,
        steps
        + assoc.create_steps(stage, "occurrences_1", occurrences)
        + assoc.visit_range_steps(stage, 1)
        + [assoc.read_step("pairs", pairs)]
    )) }}
{% endmacro %}


{# Output: a level table of size 1 (see levels.sql). #}
{% macro frequent_single_items(stage) %}
select
    code as sequence,
    0 as head,
    0 as tail,
    0 as prefix,
    code as element,
    code,
    true as is_new,
    1 as element_count,
    1 as element_size,
    item as item_1,
    1 as number_1,
    '{' || {{ assoc.as_text("item") }} as open_text,
    item_id as sequence_id,
    {{ assoc.count_literal(none) }} as prefix_id,
    item_id as element_id,
    customer_count,
    {{ assoc.double_literal(none) }} as median_gap
from {{ assoc.work_table(stage, "items") }} as items
inner join {{ assoc.work_table(stage, "item_counts") }} as counts on counts.element = items.code
where customer_count >= {{ stage.min_count }}
{% endmacro %}
