{# Split baskets into earlier and later ones, at split_at or else where `holdout` of them are later.
   Result: {earlier, later, recent, split_at, undated_count}. The first three are queries for basket
           keys, and `recent` has the latest tenth of the earlier ones. split_at is text. #}
{% macro time_split_stage() %}
    {{ return({
        "start": assoc.date_for_split,
        "arguments": {"opened": "A source that was opened with the setting dates_baskets."},
        "state": {"dates": "The result of dates_stage.", "moment": "The first later moment."},
    }) }}
{% endmacro %}


{% macro date_for_split(stage) %}
    {{ return(assoc.call_stage(assoc.dates_stage, {"opened": stage.opened}, assoc.find_split)) }}
{% endmacro %}


{% macro find_split(stage, dates) %}
    {% do stage.update({"dates": dates}) %}
    {% set settings = stage.opened.settings %}
    {% if stage.opened.lines.is_dry_run %}
        {{ return(assoc.count_split_parts(stage, {"split": [{"moment": 0}]})) }}
    {% elif settings.split_at is none %}
        {{ return(assoc.continue_with(assoc.count_split_parts, [
            assoc.read_step("split", assoc.start_of_latest(dates.table, settings.holdout))
        ])) }}
    {% endif %}
    {{ return(assoc.call_stage(assoc.times_stage, {
        "time_values": "(select " ~ assoc.text_literal(settings.split_at) ~ " as time_value)",
        "time_column": {"name": "split_at", "title": "`split_at`", "kind": "text", "type": "text"},
        "settings": settings,
    }, assoc.read_split_moment)) }}
{% endmacro %}


{# Output: moment, the earliest among that share of the baskets which are the latest.
   Grain:  one row. #}
{% macro start_of_latest(dates, share) %}
select min(moment) as moment
from (
    select moment, row_number() over (order by moment desc) as place, count(*) over () as places
    from {{ dates }} as dates
) as placed
where place = 1 or {{ assoc.ratio("place", "places") }} <= {{ assoc.double_literal(share) }}
{% endmacro %}


{% macro read_split_moment(stage, given) %}
    {% set times = stage.dates.times %}
    {% if given.unit != times.unit %}
        {{ return(assoc.refuse(
            "The column " ~ stage.opened.reading.roles.time_column.name ~ " has "
            ~ ("dates, so `split_at` must be one, such as 2026-10-01." if times.unit
                else "numbers, so `split_at` must be one.")
        )) }}
    {% endif %}
    {{ return(assoc.continue_with(assoc.count_split_parts, [assoc.read_step(
        "split", "select moment, " ~ given.scale ~ " as moment_scale from " ~ given.table
    )])) }}
{% endmacro %}


{% macro count_split_parts(stage, answers) %}
    {% set split, times = answers.split[0], stage.dates.times %}
    {% set scale = split.get("moment_scale", times.scale) %}
    {% set moment = (split.moment * times.scale + scale - 1) // scale %}
    {% do stage.update({"moment": moment}) %}
    {% set parts %}
    select
        count(case when dates.moment < {{ moment }} then 1 end) as earlier_count,
        count(case when dates.moment >= {{ moment }} then 1 end) as later_count,
        {{ assoc.time_at(times, "min(moment)") }} as first_time,
        {{ assoc.time_at(times, "max(moment)") }} as last_time,
        {{ assoc.time_at(times, moment) }} as split_time
    from {{ stage.dates.table }} as dates
    {% endset %}
    {% set recent = assoc.start_of_latest(assoc.dated_between(stage, none, moment), 0.1) %}
    {{ return(assoc.continue_with(
        assoc.finish_split, [assoc.read_step("parts", parts), assoc.read_step("recent", recent)]
    )) }}
{% endmacro %}


{# The source's own text for a moment, which may be an aggregate over all times. #}
{% macro time_at(times, moment) -%}
    (
        select min({{ assoc.time_text() }}) from {{ times.table }} as times
        where times.moment = {{ moment if moment is number
            else "(select " ~ moment ~ " from " ~ times.table ~ " as all_times)" }}
    )
{%- endmacro %}


{% macro dated_between(stage, start, end) -%}
    (
        select * from {{ stage.dates.table }} as dates
        where {{ "true" if start is none else "moment >= " ~ start }}
            {{ "and moment < " ~ end if end is not none }}
    )
{%- endmacro %}


{% macro finish_split(stage, answers) %}
    {% set parts, given = answers.parts[0], stage.opened.settings.split_at %}
    {% set split_at = parts.split_time if given is none else given %}
    {% if not ((parts.earlier_count and parts.later_count) or stage.opened.lines.is_dry_run) %}
        {{ return(assoc.refuse(
            "No basket is " ~ ("as late as " if parts.earlier_count else "earlier than ") ~ split_at
            ~ "; give a `split_at` between " ~ parts.first_time ~ " and " ~ parts.last_time ~ "."
        )) }}
    {% endif %}
    {% set result = {"split_at": split_at, "undated_count": stage.dates.undated_count} %}
    {% for name, (start, end) in {
        "earlier": (none, stage.moment),
        "later": (stage.moment, none),
        "recent": (answers.recent[0].moment, stage.moment),
    }.items() %}
        {% do result.update({name: "select " ~ assoc.basket_key(stage.opened.lines) ~ " from "
            ~ assoc.dated_between(stage, start, end) ~ " as part"
        }) %}
    {% endfor %}
    {{ return(assoc.finish_with(result)) }}
{% endmacro %}
