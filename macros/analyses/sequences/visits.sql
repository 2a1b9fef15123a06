{# A visit is a customer's events at one time, or a run of them no more than `same` apart.
   Result: none. It leaves run.customer_count, run.is_timed, what start_times leaves, and the work
           tables visit_keys and visits. #}
{% macro start_visits(run, answers) %}
    {% set keys, time = assoc.work_table(run, "stamps"), run.basket_columns[-1] %}
    {% do run.update({
        "time_column": time,
        "time_values": "(select distinct " ~ assoc.time_key(run) ~ " as time_value"
            ~ " from " ~ keys ~ ")",
    }) %}
    {{ return(assoc.call_phase(run, assoc.start_times, assoc.number_visits, assoc.create_steps(
        run, "stamps",
        "select " ~ assoc.basket_key(run) ~ ", count(*) as line_count from " ~ run.basket_keys
        ~ " as all_keys group by " ~ assoc.basket_key(run)
    ))) }}
{% endmacro %}


{% macro time_key(run) %}
    {{ return("basket_" ~ assoc.key_size(run)) }}
{% endmacro %}


{% macro number_visits(run, answers) %}
    {% set visits = assoc.work_table(run, "visits") %}
    {% set steps = assoc.create_steps(run, "visit_keys", assoc.visit_keys(run))
        + assoc.create_steps(run, "visits",
            "select customer, visit, min(moment) as moment from "
            ~ assoc.work_table(run, "visit_keys") ~ " group by customer, visit"
        )
        + assoc.drop_steps(run, ["stamps", "times"])
        + [assoc.read_step("visits",
            "select count(*) as visit_count, max(visit) as last_visit,"
            ~ " count(case when visit = 0 then 1 end) as customer_count from " ~ visits
        )] %}
    {% if run.totals.rows_without_basket %}
        {% do steps.append(assoc.read_step("timeless",
            "select count(*) as row_count from " ~ run.keyed_rows ~ " as keyed_rows where "
            ~ assoc.is_missing(dict(run.time_column, sql=assoc.time_key(run)))
        )) %}
    {% endif %}
    {{ return(assoc.continue_with(assoc.finish_visits, steps)) }}
{% endmacro %}


{% macro finish_visits(run, answers) %}
    {% do run.update({
        "basket_count": answers.visits[0].visit_count,
        "customer_count": answers.visits[0].customer_count,
        "last_visit": answers.visits[0].last_visit,
        "rows_without_time": answers.timeless[0].row_count if "timeless" in answers else 0,
        "is_timed": run.spans.min_gap or run.spans.max_gap is not none
            or run.spans.window is not none,
    }) %}
    {{ return(assoc.finish_with(run, none)) }}
{% endmacro %}


{# Customers are numbered in lanes, so that no window gathers them all on one worker. The busy ones,
   who have most sequences, get numbers side by side and so share words (see fields.sql).
   Output: the basket key, customer (a number), visit (from 0 for each customer), moment.
   Grain:  one row per customer and spelling of a time. #}
{% macro visit_keys(run) %}
{% set key, customer = assoc.basket_key(run), assoc.numbered("basket_#", assoc.key_size(run) - 1) %}
{% set lanes = 1 + run.totals.line_count // 4000000 %}
{% set lane = assoc.lane_of(customer, lanes) %}
select
    {{ key }},
    cast(customer as {{ "integer" if run.totals.line_count < 2 ** 30 else "bigint" }}) as customer,
    {# Equal moments are peers in this window, and so share a visit. #}
    cast(sum(case when since_last > {{ run.spans.same or 0 }} then 1 else 0 end)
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
        from {{ assoc.work_table(run, "stamps") }} as stamps
        inner join {{ assoc.work_table(run, "times") }} as times
            on times.time_value = stamps.{{ assoc.time_key(run) }}
    ) as timed
) as numbered
{% endmacro %}
