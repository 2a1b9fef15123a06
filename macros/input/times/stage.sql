{# Give every time an exact integer, its moment, so that no later stage knows of types or spellings.
   The moments of dates are microseconds since 1970, and those of numbers are the numbers times a
   power of ten. The difference of any two fits a BIGINT.
   Result: {table, unit, scale, spans}, where the table has a row of (time_value, moment) per time
           value. finish_times explains the others. #}
{% macro times_stage() %}
    {{ return({
        "start": assoc.start_times,
        "arguments": {
            "time_values": "A relation of (time_value), distinct and none missing.",
            "time_column": "The column that they come from. A `title` names it in messages.",
            "settings": "The durations, date_order and decimal_mark.",
        },
        "state": {
            "time_digits": "SQL for a number's text with a decimal point, or none for integers.",
        },
    }) }}
{% endmacro %}


{% macro start_times(stage) %}
    {% set column = stage.time_column %}
    {% if assoc.is_integer_type(column) %}
        {{ return(assoc.survey_numbers(stage, none)) }}
    {% endif %}
    {% if column.kind in ("number", "float") %}
        {{ return(assoc.survey_numbers(stage, assoc.as_text("time_value"))) }}
    {% elif column.kind == "text" %}
        {{ return(assoc.probe_time_texts(stage)) }}
    {% elif column.kind == "other" and (column.type | lower).startswith(("date", "timestamp")) %}
        {{ return(assoc.read_typed_dates(stage)) }}
    {% endif %}
    {{ return(assoc.refuse(
        "The column " ~ column.name ~ " has type " ~ column.type ~ "; `time` must name a column of"
        ~ " numbers, dates or timestamps."
    )) }}
{% endmacro %}


{% macro read_typed_dates(stage) %}
    {% set moment = assoc.epoch_microseconds("time_value", stage.time_column.type) %}
    {% set survey %}
        select
            {{ assoc.example_time("moment is null") }} as endless,
            max(abs({{ assoc.modulo("moment", assoc.day_length()) }})) as has_clock
        from {{ assoc.work_table(stage, "times") }}
    {% endset %}
    {{ return(assoc.continue_with(assoc.check_typed_dates,
        assoc.times_steps(stage, moment, stage.time_values) + [assoc.read_step("survey", survey)]
    )) }}
{% endmacro %}


{# Timestamps that are all at midnight count as dates, since data frames have no other kind. #}
{% macro check_typed_dates(stage, answers) %}
    {% set survey = answers.survey[0] %}
    {% if survey.endless is not none %}
        {{ return(assoc.refuse_time(stage, survey.endless, "is no point in time; correct it.")) }}
    {% endif %}
    {{ return(assoc.finish_dates(stage, survey.has_clock, [])) }}
{% endmacro %}


{# Each query stops at its first row, so only one of them reads far. #}
{% macro probe_time_texts(stage) %}
    {% set text = assoc.time_text() %}
    {% set start = "select 1 as found from " ~ stage.time_values ~ " as time_values where not " %}
    {{ return(assoc.continue_with(assoc.read_time_texts, [
        assoc.read_step("not_number", start ~ assoc.is_number_text(text) ~ " limit 1"),
        assoc.read_step("not_iso", start ~ assoc.is_iso_date(text) ~ " limit 1"),
    ])) }}
{% endmacro %}


{% macro read_time_texts(stage, answers) %}
    {% if answers.not_number %}
        {{ return(assoc.survey_date_texts(stage, answers.not_iso | length > 0)) }}
    {% endif %}
    {{ return(assoc.continue_with(assoc.read_number_texts, [assoc.read_step("spelling",
        "select " ~ assoc.number_spelling(assoc.trimmed(assoc.time_text()))
        ~ " from " ~ stage.time_values ~ " as time_values"
    )])) }}
{% endmacro %}


{% macro finish_dates(stage, has_clock, steps) %}
    {% set bare = assoc.bare_duration(stage.settings) %}
    {% if has_clock and bare %}
        {{ return(assoc.refuse(
            "The column " ~ stage.time_column.name ~ " has times of day, so `" ~ bare ~ "` needs a"
            ~ " unit; write, say, " ~ stage.settings[bare] ~ "min, " ~ stage.settings[bare]
            ~ "h or "
            ~ stage.settings[bare] ~ "d."
        )) }}
    {% endif %}
    {{ return(assoc.finish_times(stage, "days", assoc.day_length(), steps)) }}
{% endmacro %}


{# The last phase for every kind of column. `scale` is the number of moments in a `unit`, or in 1
   if there is none. `spans` has min_gap, max_gap, window and same, each in moments or none. #}
{% macro finish_times(stage, unit, scale, steps) %}
    {% set problem = assoc.gaps_problem(stage.settings) %}
    {% if problem %}
        {{ return(assoc.refuse(problem)) }}
    {% endif %}
    {{ return(assoc.finish_with({
        "table": assoc.work_table(stage, "times"),
        "unit": unit,
        "scale": scale,
        "spans": assoc.spans_of(stage.settings, scale),
    }, steps)) }}
{% endmacro %}


{% macro times_steps(stage, moment, relation) %}
    {{ return(assoc.create_steps(stage, "times",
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


{% macro refuse_time(stage, value, fault) %}
    {{ return(assoc.refuse(
        stage.time_column.get("title", "The column " ~ stage.time_column.name)
        ~ " has \"" ~ value ~ "\", which " ~ fault
    )) }}
{% endmacro %}
