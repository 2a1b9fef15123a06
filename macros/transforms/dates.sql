{# Find each basket's time, which is the earliest that any of its rows has.
   Result: {table, times, undated_count}. The table has (the basket key, moment), with a row per
           basket that has a time. `times` is the result of times_stage. #}
{% macro dates_stage() %}
    {{ return({
        "start": assoc.read_basket_times,
        "arguments": {"opened": "A source that was opened with the setting dates_baskets."},
        "state": {"times": "The result of times_stage."},
    }) }}
{% endmacro %}


{% macro read_basket_times(stage) %}
    {% set lines, stamps = stage.opened.lines, assoc.work_table(stage, "stamps") %}
    {{ return(assoc.call_stage(assoc.times_stage, {
        "time_values": "(select distinct time_value from " ~ stamps ~ ")",
        "time_column": stage.opened.reading.roles.time_column,
        "settings": stage.opened.settings,
    }, assoc.date_baskets, assoc.create_steps(stage, "stamps",
        "select distinct " ~ assoc.basket_key(lines) ~ ", time_value from " ~ lines.times
        ~ " as timed where time_value is not null"
    ))) }}
{% endmacro %}


{% macro date_baskets(stage, times) %}
    {% do stage.update({"times": times}) %}
    {% set lines = stage.opened.lines %}
    {% set key = assoc.basket_key(lines, "baskets.") %}
    {% set dates %}
    select {{ key }}, min(times.moment) as moment
    from (select distinct {{ assoc.basket_key(lines) }} from {{ lines.baskets }} as all_keys)
        as baskets
    left join {{ assoc.work_table(stage, "stamps") }} as stamps
        on {{ assoc.same_basket(lines, "stamps", "baskets") }}
    left join {{ times.table }} as times on times.time_value = stamps.time_value
    group by {{ key }}
    {% endset %}
    {{ return(assoc.continue_with(assoc.finish_dates_of_baskets,
        assoc.create_steps(stage, "dates", dates) + [assoc.read_step("counts",
            "select count(*) as basket_count, count(moment) as dated_count from "
            ~ assoc.work_table(stage, "dates")
        )]
    )) }}
{% endmacro %}


{% macro finish_dates_of_baskets(stage, answers) %}
    {% set counts = answers.counts[0] %}
    {% if not (counts.dated_count or stage.opened.lines.is_dry_run) %}
        {{ return(assoc.refuse("No basket has a time; check `time`.")) }}
    {% endif %}
    {{ return(assoc.finish_with({
        "table": "(select * from " ~ assoc.work_table(stage, "dates")
            ~ " where moment is not null)",
        "times": stage.times,
        "undated_count": counts.basket_count - counts.dated_count,
    })) }}
{% endmacro %}
