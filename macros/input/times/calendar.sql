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
