{# Times that are numbers. All but integers go by way of their text, which for a float is the
   shortest decimal that gives it back: the one that its writer meant. #}

{% macro is_integer_type(column) %}
    {% set type = column.type | lower | replace(" ", "") %}
    {{ return(column.kind == "number" and ("int" in type or type.endswith(",0)"))) }}
{% endmacro %}


{% macro is_number_text(text) -%}
    {{ assoc.matches(
        "trim(" ~ text ~ ")", assoc.number_pattern(".") ~ "|" ~ assoc.number_pattern(",")
    ) }}
{%- endmacro %}


{% macro read_number_texts(stage, answers) %}
    {% set reading = assoc.number_reading(stage.settings, stage.time_column, answers.spelling[0]) %}
    {% if reading.problem %}
        {{ return(assoc.refuse(reading.problem)) }}
    {% endif %}
    {% set gaps = "[" ~ assoc.thousands_marks(reading.mark) | join ~ "]" %}
    {% set bare = assoc.replace_all(assoc.time_text(), gaps, "") %}
    {{ return(assoc.survey_numbers(stage, "replace(" ~ bare ~ ", ',', '.')")) }}
{% endmacro %}


{# Input: a time value's text with a decimal point and no other marks, or none for integers. #}
{% macro survey_numbers(stage, text) %}
    {% do stage.update({"time_digits": text}) %}
    {% set packed = "cast(amount as integer)" %}
    {% set is_date = "case when amount between 10000000 and 99999999 and places <= 0 then "
        ~ assoc.is_real_date(assoc.packed_date(packed)) ~ " else false end" %}
    {% set survey %}
        select
            min(amount) as low,
            max(amount) as high,
            max(places) as places,
            {{ assoc.example_time("amount is null or abs(amount) >= 9.2e18") }} as outsized,
            {{ assoc.example_time("not (" ~ is_date ~ ")") }} as not_date
        from {{ assoc.work_table(stage, "time_sizes") if text else
            "(" ~ assoc.time_sizes(stage, none) ~ ") as time_sizes" }}
    {% endset %}
    {# The values are stored, or PostgreSQL and Spark would parse the text anew for each use. #}
    {% set steps = assoc.create_steps(stage, "time_sizes", assoc.time_sizes(stage, text)) if text
        else [] %}
    {{ return(assoc.continue_with(assoc.read_numbers, steps + [assoc.read_step("survey", survey)]
        + assoc.drop_steps(stage, ["time_sizes"] if text else [])
    )) }}
{% endmacro %}


{# Input:  stage.time_values, and their text as for survey_numbers.
   Output: time_value; amount, as a double; and the decimal places that it needs. Both are null
           for infinity and for text that might not fit a double.
   Grain:  one row per time value. #}
{% macro time_sizes(stage, text) %}
{% if text %}
{% set decimals = assoc.text_piece(assoc.text_piece("digits", "e", 1), ".", 2) %}
{% set is_finite = "length(digits) < 100 and "
    ~ assoc.matches("digits", "^[+-]?[0-9.]+(e[+-]?0?[0-9][0-9]?)?$") %}
select
    time_value,
    case when {{ is_finite }} then {{ assoc.as_double("digits") }} end as amount,
    case when {{ is_finite }} then
        length({{ assoc.replace_all(decimals, "0+$", "") }})
        - coalesce({{ assoc.digits_value(assoc.text_piece("digits", "e", 2)) }}, 0)
    end as places
from (
    select time_value, lower({{ text }}) as digits from {{ stage.time_values }} as time_values
) as texts
{% else %}
select time_value, {{ assoc.as_double("time_value") }} as amount, 0 as places
from {{ stage.time_values }} as time_values
{% endif %}
{% endmacro %}


{% macro read_numbers(stage, answers) %}
    {% set survey = answers.survey[0] %}
    {% set with_unit = assoc.duration_with_unit(stage.settings) %}
    {% set wants_dates = with_unit or stage.settings.date_order %}
    {% if survey.outsized is not none %}
        {{ return(assoc.refuse_time(
            stage, survey.outsized, "is out of range for a time; correct it, or rescale the column."
        )) }}
    {% elif survey.low is none %}
        {{ return(assoc.scale_numbers(stage, {"low": 0, "high": 0, "places": 0})) }}
    {% elif survey.not_date is none
        and (wants_dates or (survey.low > 19e6 and survey.high < 21e6)) %}
        {{ return(assoc.read_packed_dates(stage, survey, wants_dates)) }}
    {% elif (with_unit or stage.settings.get("period")) and assoc.unix_scale(survey) %}
        {% set moment = assoc.as_double(stage.time_digits or "time_value") %}
        {{ return(assoc.finish_dates(stage, true, assoc.times_steps(
            stage, "floor(" ~ moment ~ " * " ~ assoc.unix_scale(survey) ~ " + 0.5)",
            stage.time_values
        ))) }}
    {% elif wants_dates %}
        {{ return(assoc.refuse_time(stage, survey.not_date, "is a number and not a date; " ~ (
            "give `" ~ with_unit ~ "` without a unit, in the column's own numbers." if with_unit
            else "leave out `date_order`."
        ))) }}
    {% endif %}
    {{ return(assoc.scale_numbers(stage, survey)) }}
{% endmacro %}


{# The microseconds in a unit, if all numbers are Unix times from 1973 to 2096 in seconds or in
   milliseconds, or none. #}
{% macro unix_scale(survey) %}
    {% for units in (1, 1000) if 1e8 * units <= survey.low and survey.high < 4e9 * units %}
        {{ return(1000000 // units) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{# Numbers such as 20240105. As dates they keep their order, so reading them so unasked changes no
   sequence. A bare duration would, and there the user must say which is meant. #}
{% macro read_packed_dates(stage, survey, is_asked) %}
    {% set bare = assoc.bare_duration(stage.settings) %}
    {% if bare and not is_asked %}
        {{ return(assoc.refuse_time(stage, survey.low,
            "like all its values may be a date; for `" ~ bare ~ "` to count days, write "
            ~ stage.settings[bare] ~ "d or give `date_order` ymd."
        )) }}
    {% endif %}
    {% set packed = "cast(" ~ assoc.as_double(stage.time_digits or "time_value") ~ " as integer)" %}
    {% set moment = assoc.midnight_of(assoc.packed_date(packed)) %}
    {{ return(assoc.finish_dates(
        stage, false, assoc.times_steps(stage, moment, stage.time_values)
    )) }}
{% endmacro %}


{# A BIGINT holds 18 digits. Computed floats often have more between them, as 1000 and 1/3 do. The
   excess is noise and is rounded off, provided that a billion steps still divide the range. #}
{% macro scale_numbers(stage, survey) %}
    {% set largest = [survey.high, -survey.low] | max | int %}
    {% set room = 18 - (largest | string | length if largest else 0) %}
    {% set places = [[survey.places, room] | min, 0] | max %}
    {% set steps_in_range = (survey.high - survey.low) * 10 ** places %}
    {% if steps_in_range > 4.6e18 or (places < survey.places and steps_in_range < 1e9) %}
        {{ return(assoc.refuse(
            "The numbers in the column " ~ stage.time_column.name ~ " need more than 18 digits;"
            ~ " round or rescale them."
        )) }}
    {% endif %}
    {% set moment = assoc.scaled_number(stage.time_digits, places)
        if stage.time_digits else "time_value" %}
    {{ return(assoc.finish_times(
        stage, none, 10 ** places, assoc.times_steps(stage, moment, stage.time_values)
    )) }}
{% endmacro %}


{# A few digits as an integer, or null for ''. #}
{% macro digits_value(text) -%}
    cast(nullif({{ text }}, '') as integer)
{%- endmacro %}
