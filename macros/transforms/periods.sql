{# Put baskets into segments by the period in which they lie. Those without a time are left out.
   Result: {lines, undated_count}. The lines have the one segment column `period`. #}
{% macro periods_stage() %}
    {{ return({
        "start": assoc.date_for_periods,
        "arguments": {"opened": "A source that was opened with the setting dates_baskets."},
    }) }}
{% endmacro %}


{% macro date_for_periods(stage) %}
    {{ return(assoc.call_stage(assoc.dates_stage, {"opened": stage.opened}, assoc.add_periods)) }}
{% endmacro %}


{% macro add_periods(stage, dates) %}
    {% set lines, periods = stage.opened.lines, assoc.work_table(stage, "periods") %}
    {% if not (dates.times.unit or lines.is_dry_run) %}
        {{ return(assoc.refuse(
            "The column " ~ stage.opened.reading.roles.time_column.name ~ " has numbers, but"
            ~ " `period` needs dates; to compare its values, give it as `by`."
        )) }}
    {% endif %}
    {% set key = ["periods.period as basket_1"] %}
    {% for name in assoc.key_names(lines) %}
        {% do key.append("keyed." ~ name ~ " as basket_" ~ (loop.index + 1)) %}
    {% endfor %}
    {% set join = "inner join " ~ periods ~ " as periods on "
        ~ assoc.same_basket(lines, "periods", "keyed") %}
    {% set keyed = assoc.with_other_key(lines, key | join(", "), join) %}
    {% set steps = assoc.create_steps(
        stage, "periods", assoc.basket_periods(lines, dates.table, stage.opened.settings.period)
    ) + assoc.create_steps(stage, "lines", "select * from " ~ keyed.relation ~ " as usable") %}
    {{ return(assoc.finish_with({
        "lines": dict(
            keyed,
            relation=assoc.work_table(stage, "lines"),
            segment_columns=[{"name": "period"}],
            basket_count=none,
        ),
        "undated_count": dates.undated_count,
    }, steps)) }}
{% endmacro %}


{# Periods have names that sort as they follow each other: 2026, 2026-Q3, 2026-07 and 2026-07-06.
   A week has the name of its Monday.
   Output: the basket key, period.
   Grain:  one row per dated basket. #}
{% macro basket_periods(lines, dates, period) %}
{% set key, day = assoc.basket_key(lines), assoc.day_number("moment") %}
{% set first_day = assoc.monday_of(day) if period == "week" else day %}
select
    {{ key }},
    {{ assoc.zero_padded("year_number", 4) }}
    {% if period == "quarter" %}
    || '-Q' || {{ assoc.as_text(assoc.int_divide("month_number + 2", 3)) }}
    {% elif period != "year" %}
    || '-' || {{ assoc.zero_padded("month_number", 2) }}
    {{ "|| '-' || " ~ assoc.zero_padded("day_number", 2) if period != "month" }}
    {% endif %} as period
from ({{ assoc.calendar_dates(
    "(select " ~ key ~ ", " ~ first_day ~ " as days from " ~ dates ~ " as dates)", key
) }}) as dated
{% endmacro %}


{% macro zero_padded(number, digits) -%}
    lpad({{ assoc.as_text(number) }}, {{ digits }}, '0')
{%- endmacro %}
