{# A visit is a customer's events at one time, or a run of them no more than `same` apart.
   Result: {table, key_table, visit_count, customer_count, last_visit, rows_without_time, is_timed,
           reach, unit, scale, spans}. The table has (customer, visit, moment), and key_table is
           that of visit_keys. is_timed says whether any limit on time applies, and reach is the
           longest time that they allow from one element to the next, or none. The last three are
           those of times_stage. #}
{% macro visits_stage() %}
    {{ return({
        "start": assoc.read_times,
        "arguments": {
            "lines": "Lines whose basket key is a customer and a time.",
            "reading": "What was read.",
            "settings": "The settings of the sequences.",
        },
        "state": {"times": "The result of times_stage."},
    }) }}
{% endmacro %}


{% macro read_times(stage) %}
    {% set key = assoc.basket_key(stage.lines) %}
    {{ return(assoc.call_stage(assoc.times_stage, {
        "time_values": "(select distinct " ~ assoc.time_key(stage) ~ " as time_value from "
            ~ assoc.work_table(stage, "stamps") ~ ")",
        "time_column": stage.lines.basket_columns[-1],
        "settings": stage.settings,
    }, assoc.number_visits, assoc.create_steps(stage, "stamps",
        "select " ~ key ~ ", count(*) as line_count from " ~ stage.lines.baskets
        ~ " as all_keys group by " ~ key
    ))) }}
{% endmacro %}


{% macro time_key(stage) %}
    {{ return(assoc.key_names(stage.lines)[-1]) }}
{% endmacro %}


{% macro number_visits(stage, times) %}
    {% do stage.update({"times": times}) %}
    {% set steps = assoc.create_steps(stage, "visit_keys", assoc.visit_keys(stage))
        + assoc.create_steps(stage, "visits",
            "select customer, visit, min(moment) as moment from "
            ~ assoc.work_table(stage, "visit_keys") ~ " group by customer, visit"
        )
        + [assoc.read_step("visits",
            "select count(*) as visit_count, coalesce(max(visit), 0) as last_visit,"
            ~ " count(case when visit = 0 then 1 end) as customer_count from "
            ~ assoc.work_table(stage, "visits")
        )] %}
    {% if stage.reading.totals.rows_without_basket %}
        {% do steps.append(assoc.read_step("timeless",
            "select count(*) as row_count from " ~ stage.reading.keyed_rows
            ~ " as keyed_rows where "
            ~ assoc.is_missing(dict(stage.lines.basket_columns[-1], sql=assoc.time_key(stage)))
        )) %}
    {% endif %}
    {{ return(assoc.continue_with(assoc.finish_visits, steps)) }}
{% endmacro %}


{% macro finish_visits(stage, answers) %}
    {% set spans = stage.times.spans %}
    {% set upper_limits = [spans.max_gap, spans.window] | reject("none") | list %}
    {{ return(assoc.finish_with(dict(
        dict(stage.times, **answers.visits[0]),
        table=assoc.work_table(stage, "visits"),
        key_table=assoc.work_table(stage, "visit_keys"),
        rows_without_time=answers.get("timeless", [{"row_count": 0}])[0].row_count,
        is_timed=spans.min_gap or upper_limits | length > 0,
        reach=upper_limits | min if upper_limits else none,
    ))) }}
{% endmacro %}


{# Customers are numbered in lanes, so that no window gathers them all on one worker. The busy ones,
   who have most sequences, get numbers side by side and so share words (see fields.sql).
   Output: the basket key, customer (a number), visit (from 0 for each customer), moment.
   Grain:  one row per customer and spelling of a time. #}
{% macro visit_keys(stage) %}
{% set key = assoc.basket_key(stage.lines) %}
{% set customer = assoc.numbered("basket_#", assoc.key_size(stage.lines) - 1) %}
{% set lanes = 1 + stage.lines.line_count // 4000000 %}
{% set lane = assoc.lane_of(customer, lanes) %}
select
    {{ key }},
    cast(customer as {{ "integer" if stage.lines.line_count < 2 ** 30 else "bigint" }}) as customer,
    {# Equal moments are peers in this window, and so share a visit. #}
    cast(sum(case when since_last > {{ stage.times.spans.same or 0 }} then 1 else 0 end)
        over (partition by customer order by moment) as integer) as visit,
    moment
from (
    select
        timed.*,
        {{ lane }} + {{ lanes }} * (
            dense_rank() over (partition by {{ lane }} order by activity, {{ customer }}) - 1
        ) as customer
    from (
        select
            stamps.*,
            moment,
            moment - lag(moment) over (partition by {{ customer }} order by moment) as since_last,
            sum(line_count) over (partition by {{ customer }}) as activity
        from {{ assoc.work_table(stage, "stamps") }} as stamps
        inner join {{ stage.times.table }} as times
            on times.time_value = stamps.{{ assoc.time_key(stage) }}
    ) as timed
) as numbered
{% endmacro %}
