{# Give every time an exact integer, its moment, so that no later stage knows of types or spellings.
   Input:  run.time_values(time_value), distinct and none missing, and run.time_column.
   Result: none. It leaves the work table times(time_value, moment), with a row per time value, and
           run.time_unit, run.time_scale and run.spans (see finish_times).
   The moments of dates are microseconds since 1970, and those of numbers are the numbers times a
   power of ten. The difference of any two fits a BIGINT. #}
{% macro start_times(run, answers) %}
    {% set column = run.time_column %}
    {% if assoc.is_integer_type(column) %}
        {{ return(assoc.survey_numbers(run, none)) }}
    {% endif %}
    {% if column.kind in ("number", "float") %}
        {{ return(assoc.survey_numbers(run, assoc.as_text("time_value"))) }}
    {% elif column.kind == "text" %}
        {{ return(assoc.probe_time_texts(run)) }}
    {% elif column.kind == "other" and (column.type | lower).startswith(("date", "timestamp")) %}
        {{ return(assoc.read_typed_dates(run)) }}
    {% endif %}
    {{ return(assoc.refuse(
        "The column " ~ column.name ~ " has type " ~ column.type ~ "; `time` must name a column of"
        ~ " numbers, dates or timestamps."
    )) }}
{% endmacro %}


{% macro read_typed_dates(run) %}
    {% set moment = assoc.epoch_microseconds("time_value", run.time_column.type) %}
    {% set survey %}
        select
            {{ assoc.example_time("moment is null") }} as endless,
            max(abs({{ assoc.modulo("moment", assoc.day_length()) }})) as has_clock
        from {{ assoc.work_table(run, "times") }}
    {% endset %}
    {{ return(assoc.continue_with(assoc.check_typed_dates,
        assoc.times_steps(run, moment, run.time_values) + [assoc.read_step("survey", survey)]
    )) }}
{% endmacro %}


{# Timestamps that are all at midnight count as dates, since data frames have no other kind. #}
{% macro check_typed_dates(run, answers) %}
    {% set survey = answers.survey[0] %}
    {% if survey.endless is not none %}
        {{ return(assoc.refuse_time(run, survey.endless, "is no point in time; correct it.")) }}
    {% endif %}
    {{ return(assoc.finish_dates(run, survey.has_clock, [])) }}
{% endmacro %}


{# Each query stops at its first row, so only one of them reads far. #}
{% macro probe_time_texts(run) %}
    {% set text = assoc.time_text() %}
    {% set start = "select 1 as found from " ~ run.time_values ~ " as time_values where not " %}
    {{ return(assoc.continue_with(assoc.read_time_texts, [
        assoc.read_step("not_number", start ~ assoc.is_number_text(text) ~ " limit 1"),
        assoc.read_step("not_iso", start ~ assoc.is_iso_date(text) ~ " limit 1"),
    ])) }}
{% endmacro %}


{% macro read_time_texts(run, answers) %}
    {% if answers.not_number %}
        {{ return(assoc.survey_date_texts(run, answers.not_iso | length > 0)) }}
    {% endif %}
    {{ return(assoc.continue_with(assoc.read_number_texts, [assoc.read_step("spelling",
        "select " ~ assoc.number_spelling(assoc.trimmed(assoc.time_text()))
        ~ " from " ~ run.time_values ~ " as time_values"
    )])) }}
{% endmacro %}


{% macro finish_dates(run, has_clock, steps) %}
    {% set bare = assoc.bare_duration(run.settings) %}
    {% if has_clock and bare %}
        {{ return(assoc.refuse(
            "The column " ~ run.time_column.name ~ " has times of day, so `" ~ bare ~ "` needs a"
            ~ " unit; write, say, " ~ run.settings[bare] ~ "min, " ~ run.settings[bare] ~ "h or "
            ~ run.settings[bare] ~ "d."
        )) }}
    {% endif %}
    {{ return(assoc.finish_times(run, "days", assoc.day_length(), steps)) }}
{% endmacro %}


{# The last phase for every kind of column. `scale` is the number of moments in a `unit`, or in 1
   if there is none. run.spans has min_gap, max_gap, window and same, each in moments or none. #}
{% macro finish_times(run, unit, scale, steps) %}
    {% set problem = assoc.gaps_problem(run.settings) %}
    {% if problem %}
        {{ return(assoc.refuse(problem)) }}
    {% endif %}
    {% do run.update({
        "time_unit": unit, "time_scale": scale, "spans": assoc.spans_of(run.settings, scale),
    }) %}
    {{ return(assoc.finish_with(run, none, steps)) }}
{% endmacro %}


{% macro times_steps(run, moment, relation) %}
    {{ return(assoc.create_steps(run, "times",
        "select time_value, cast(" ~ moment ~ " as bigint) as moment from " ~ relation
        ~ " as time_values"
    )) }}
{% endmacro %}


{% macro time_text() -%}
    {{ assoc.bytewise(assoc.as_text("time_value")) }}
{%- endmacro %}


{# An aggregate: a time value that meets the condition, as text for a message, or null. #}
{% macro example_time(condition) -%}
    min(case when {{ condition }} then {{ assoc.time_text() }} end)
{%- endmacro %}


{% macro refuse_time(run, value, fault) %}
    {{ return(assoc.refuse(
        "The column " ~ run.time_column.name ~ " has \"" ~ value ~ "\", which " ~ fault
    )) }}
{% endmacro %}
