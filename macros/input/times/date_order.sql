{# From dates written as text to moments. One order of day, month and year must fit every value
   whose spelling leaves it open. #}

{% macro survey_date_texts(stage, has_other_spellings) %}
    {% set steps = assoc.spelled_parts_steps(stage) if has_other_spellings
        else assoc.create_steps(stage, "date_parts", assoc.iso_parts(stage.time_values)) %}
    {{ return(assoc.continue_with(assoc.read_date_texts, steps + [
        assoc.read_step("survey", assoc.date_survey(assoc.work_table(stage, "date_parts")))
    ])) }}
{% endmacro %}


{# Each pass is stored, or PostgreSQL and Spark would match its patterns anew for each use. #}
{% macro spelled_parts_steps(stage) %}
    {% set start = "(select time_value from " ~ stage.time_values ~ " as time_values where " %}
    {% set is_iso = assoc.is_iso_date(assoc.time_text()) %}
    {% set steps, inputs = [], [start ~ "not " ~ is_iso ~ ")"] %}
    {% set passes = {
        "plain_dates": assoc.plain_dates,
        "leading_dates": assoc.leading_dates,
        "date_fields": assoc.date_fields,
    } %}
    {% for name, select in passes.items() %}
        {% do steps.extend(assoc.create_steps(stage, name, select(inputs[-1]))) %}
        {% do inputs.append(assoc.work_table(stage, name)) %}
    {% endfor %}
    {{ return(steps + assoc.create_steps(stage, "date_parts",
        assoc.iso_parts(start ~ is_iso ~ ")") ~ " union all " ~ assoc.spelled_parts(inputs[-1])
    ) + assoc.drop_steps(stage, passes | list)) }}
{% endmacro %}


{# The date of a row of date_parts, if the column has this order. #}
{% macro date_in_order(order) %}
    {% if order == "mdy" %}
        {{ return({
            "year": "year_number",
            "month": "case when is_open then day_number else month_number end",
            "day": "case when is_open then month_number else day_number end",
        }) }}
    {% elif order == "ymd" %}
        {% set turns = "case when is_open or last_number is not null then " %}
        {{ return({
            "year": turns ~ assoc.full_year("day_number") ~ " else year_number end",
            "month": "month_number",
            "day": turns ~ "last_number else day_number end",
        }) }}
    {% endif %}
    {{ return({"year": "year_number", "month": "month_number", "day": "day_number"}) }}
{% endmacro %}


{# Input:  date_parts, with the columns of spelled_parts.
   Output: for each order a value that does not fit it, and other values to quote; whether any has
           a time of day; and whether the first number varies less than the last.
   Grain:  one row. #}
{% macro date_survey(date_parts) %}
{% set fits_none = "not (fits_dmy or fits_mdy or fits_ymd)" %}
select
    {% for order in ("dmy", "mdy", "ymd") %}
    {{ assoc.example_time("not fits_" ~ order) }} as not_{{ order }},
    {% endfor %}
    {# In a column of numbers with a stray word, it is the word that needs correcting. #}
    coalesce(
        {{ assoc.example_time(
            "case when " ~ fits_none ~ " then not " ~ assoc.is_number_text(assoc.time_text())
            ~ " end"
        ) }},
        {{ assoc.example_time(fits_none) }}
    ) as unreadable,
    {{ assoc.example_time("is_open") }} as any_open,
    {{ assoc.example_time("is_open and day_number <> month_number") }} as swappable,
    max(abs(clock)) as has_clock,
    max(case when is_open then day_number end) - min(case when is_open then day_number end)
        < max(last_number) - min(last_number) as first_is_steadier
from (
    select
        date_parts.*
        {%- for order in ("dmy", "mdy", "ymd") %},
        clock is not null and {{ assoc.is_real_date(assoc.date_in_order(order)) }}
            as fits_{{ order }}
        {%- endfor %}
    from {{ date_parts }} as date_parts
) as fitted
{% endmacro %}


{# The orders that fit all values and give different dates. Most columns like 25/12/24 would also
   fit year first, so that counts only if it would bring the years closer together. #}
{% macro likely_orders(survey) %}
    {% set orders = [] %}
    {% for order in ("dmy", "mdy") if survey["not_" ~ order] is none %}
        {% do orders.append(order) if not orders or survey.swappable is not none %}
    {% endfor %}
    {% if survey.not_ymd is none and survey.first_is_steadier %}
        {% do orders.append("ymd") %}
    {% endif %}
    {{ return(orders) }}
{% endmacro %}


{% macro read_date_texts(stage, answers) %}
    {% set survey, given = answers.survey[0], stage.settings.date_order %}
    {% set orders = [given] if given else assoc.likely_orders(survey) %}
    {% if survey.unreadable is not none %}
        {{ return(assoc.refuse_time(stage, survey.unreadable,
            "cannot be read as a time; write real dates such as 2024-01-05 or 2024-01-05 08:26:00,"
            ~ " or only numbers."
        )) }}
    {% elif given and survey["not_" ~ given] is not none %}
        {{ return(assoc.refuse_time(stage, survey["not_" ~ given],
            "is no date in the `date_order` " ~ given ~ "; correct the one or the other."
        )) }}
    {% elif not orders %}
        {{ return(assoc.refuse_time(stage, survey.not_dmy, "is no date with the day first, " ~ (
            "nor" if survey.not_dmy == survey.not_mdy else "and \"" ~ survey.not_mdy
            ~ "\", which is none")
            ~ " with the month first; correct the dates, or give `date_order`."
        )) }}
    {% elif orders | length > 1 %}
        {% set firsts = [] %}
        {% for order in orders %}
            {% do firsts.append({"dmy": "day", "mdy": "month", "ymd": "year"}[order]) %}
        {% endfor %}
        {{ return(assoc.refuse_time(stage, survey.swappable or survey.any_open,
            "is ambiguous: the " ~ firsts | join(" or the ")
            ~ " may come first; give `date_order` " ~ orders | join(" or ") ~ "."
        )) }}
    {% endif %}
    {% set moment = assoc.midnight_of(assoc.date_in_order(orders[0])) ~ " + clock" %}
    {{ return(assoc.finish_dates(stage, survey.has_clock,
        assoc.times_steps(stage, moment, assoc.work_table(stage, "date_parts"))
        + assoc.drop_steps(stage, ["date_parts"])
    )) }}
{% endmacro %}
