{# The Gregorian calendar in integers. The engines' own functions fail on an impossible date without
   naming the row. A date here is {year, month, day}, each an SQL expression. #}

{# The condition is true or false, and never null. #}
{% macro is_real_date(date) -%}
    coalesce({{ date.year }} >= 1 and {{ date.month }} between 1 and 12
        and {{ date.day }} between 1 and case
            when {{ date.month }} in (4, 6, 9, 11) then 30
            when {{ date.month }} <> 2 then 31
            when {{ assoc.modulo(date.year, 400) }} = 0 then 29
            when {{ assoc.modulo(date.year, 100) }} = 0 then 28
            when {{ assoc.modulo(date.year, 4) }} = 0 then 29
            else 28
        end, false)
{%- endmacro %}


{# The moment at which a real date begins. Counted from March, a year ends with its leap day, and
   every five months have 153 days. 1 January 1970 is day 719,469 of that count. #}
{% macro midnight_of(date) -%}
    {% set year = "(" ~ date.year ~ " - case when " ~ date.month ~ " < 3 then 1 else 0 end)" -%}
    {% set month = assoc.modulo(date.month ~ " + 9", 12) -%}
    cast(
        365 * {{ year }} + {{ assoc.int_divide(year, 4) }}
        - {{ assoc.int_divide(year, 100) }} + {{ assoc.int_divide(year, 400) }}
        + {{ assoc.int_divide("153 * " ~ month ~ " + 2", 5) }} + {{ date.day }} - 719469
    as bigint) * {{ assoc.day_length() }}
{%- endmacro %}


{# A year of two digits is one from 1969 to 2068, as in POSIX. #}
{% macro full_year(year) -%}
    ({{ year }} + case when {{ year }} < 69 then 2000 else 1900 end)
{%- endmacro %}


{# The date that an integer such as 20240105 stands for. #}
{% macro packed_date(number) %}
    {{ return({
        "year": assoc.int_divide(number, 10000),
        "month": assoc.modulo(assoc.int_divide(number, 100), 100),
        "day": assoc.modulo(number, 100),
    }) }}
{% endmacro %}


{# The whole days from 1 March of the year 0, which was a Wednesday, to a moment. #}
{% macro day_number(moment) %}
    {{ return(assoc.int_divide(
        moment ~ " + " ~ 719468 * assoc.day_length(), assoc.day_length()
    )) }}
{% endmacro %}


{% macro monday_of(day_number) -%}
    ({{ day_number }} - {{ assoc.modulo(day_number ~ " + 2", 7) }})
{%- endmacro %}


{# The reverse of midnight_of. A century has 146,097 quarter days, and a year within it 1,461.
   Input:  a relation with `days`, a day_number, and a list of its columns to keep.
   Output: those, year_number, month_number, day_number.
   Grain:  the same. #}
{% macro calendar_dates(relation, kept) %}
{% set in_century = assoc.int_divide(assoc.modulo("4 * days + 3", 146097), 4) %}
{% set months = assoc.int_divide("5 * day_of_year + 2", 153) %}
select
    {{ kept }},
    years + {{ assoc.int_divide(months, 10) }} as year_number,
    {{ assoc.modulo(months ~ " + 2", 12) }} + 1 as month_number,
    day_of_year - {{ assoc.int_divide("153 * " ~ months ~ " + 2", 5) }} + 1 as day_number
from (
    select
        {{ kept }},
        100 * {{ assoc.int_divide("4 * days + 3", 146097) }}
            + {{ assoc.int_divide("4 * " ~ in_century ~ " + 3", 1461) }} as years,
        {{ assoc.int_divide(assoc.modulo("4 * " ~ in_century ~ " + 3", 1461), 4) }} as day_of_year
    from {{ relation }} as numbered_days
) as in_years
{% endmacro %}
