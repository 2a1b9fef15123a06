{# The settings that are lengths of time. They are kept as fractions of integers, since a float
   would move a bound off a tie. #}

{% macro duration_names() %}
    {{ return(["min_gap", "max_gap", "window", "same"]) }}
{% endmacro %}


{# The seconds in a unit, or none if it is unknown. #}
{% macro unit_seconds(unit) %}
    {% for seconds, names in {
        1: "s sec secs second seconds",
        60: "min mins minute minutes",
        3600: "h hr hrs hour hours",
        86400: "d day days",
        604800: "w wk wks week weeks",
    }.items() if unit in names.split() %}
        {{ return(seconds) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{# Output: {number, unit, numerator, denominator}, or none unless the value starts with a number
           of at least 0. The first two are text as written. The fraction is the length in days if
           the unit is known, and else the number. #}
{% macro parsed_duration(value) %}
    {% set text = value | string | trim | lower %}
    {% set number = text.rstrip("abcdefghijklmnopqrstuvwxyz ") %}
    {% set unit = text[number | length:] | trim %}
    {# Python and YAML write very small and very large floats with an exponent. #}
    {% set mantissa, _, exponent = number.partition("e") %}
    {% set whole, _, decimals = mantissa.partition(".") %}
    {% set power = (exponent or 0) | int(999) if "." not in exponent else 999 %}
    {% if not (text.isascii() and (whole ~ decimals).isdigit() and power | abs < 400) %}
        {{ return(none) }}
    {% endif %}
    {% set seconds = assoc.unit_seconds(unit) %}
    {{ return({
        "number": number,
        "unit": unit,
        "numerator": (whole ~ decimals) | int * 10 ** ([power, 0] | max) * (seconds or 1),
        "denominator": 10 ** (decimals | length - [power, 0] | min) * (86400 if seconds else 1),
    }) }}
{% endmacro %}


{# The value as text, or an error that says what is allowed. #}
{% macro checked_duration(name, value) %}
    {% set duration = assoc.parsed_duration(value) %}
    {% set unit = duration.unit if duration else none %}
    {% set start = "`" ~ name ~ "` is " ~ value ~ ", " %}
    {% if unit == "m" %}
        {{ assoc.fail(
            start ~ "which may be minutes or months; write " ~ duration.number ~ "min for minutes,"
            ~ " or give days, as in 30d."
        ) }}
    {% elif unit and unit.rstrip("s") in ("mo", "mon", "mth", "month", "y", "yr", "year") %}
        {{ assoc.fail(
            start ~ "but months and years vary in length; give days, as in 30d or 365d."
        ) }}
    {% elif not duration or (unit and not assoc.unit_seconds(unit)) %}
        {{ assoc.fail(
            "`" ~ name ~ "` must be a number of at least 0, alone or with one of the units s, min,"
            ~ " h, d and w (as in 7d), but is " ~ value ~ "."
        ) }}
    {% endif %}
    {{ return(value | string | trim) }}
{% endmacro %}


{# The durations that are set, parsed, by name. #}
{% macro given_durations(settings) %}
    {% set given = {} %}
    {% for name in assoc.duration_names() if settings.get(name) is not none %}
        {% do given.update({name: assoc.parsed_duration(settings[name])}) %}
    {% endfor %}
    {{ return(given) }}
{% endmacro %}


{# The name of a duration that has a unit, or none. #}
{% macro duration_with_unit(settings) %}
    {% for name, duration in assoc.given_durations(settings).items() if duration.unit %}
        {{ return(name) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{# The name of a duration that lacks a unit, or none. Zero is the same in any unit. #}
{% macro bare_duration(settings) %}
    {% for name, duration in assoc.given_durations(settings).items()
        if duration.numerator and not duration.unit %}
        {{ return(name) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{% macro gaps_problem(settings) %}
    {% set given = assoc.given_durations(settings) %}
    {% set low, high = given.get("min_gap"), given.get("max_gap") %}
    {% if low and high and low.numerator * high.denominator > high.numerator * low.denominator %}
        {{ return(
            "`min_gap` is " ~ settings.min_gap ~ ", which is above the `max_gap` of "
            ~ settings.max_gap ~ "; lower the one or raise the other."
        ) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{# No two moments are this far apart, so a longer span would mean the same. #}
{% macro longest_span() %}
    {{ return(2 ** 62) }}
{% endmacro %}


{# Every duration in moments, or none. Gaps are whole moments, so an inclusive bound admits the
   same gaps when a lower one is rounded up and an upper one down. #}
{% macro spans_of(settings, scale) %}
    {% set spans = {} %}
    {% for name in assoc.duration_names() %}
        {% do spans.update({name: none}) %}
    {% endfor %}
    {% for name, duration in assoc.given_durations(settings).items() %}
        {% set rounding = duration.denominator - 1 if name == "min_gap" else 0 %}
        {% set moments = (duration.numerator * scale + rounding) // duration.denominator %}
        {% do spans.update({name: [moments, assoc.longest_span()] | min}) %}
    {% endfor %}
    {{ return(spans) }}
{% endmacro %}
