{# The setting `bins`. Once checked, it is a number of ranges, or a mapping from a column's name to
   a number of ranges or a list of cut points. There the name "" stands for all other columns. #}

{# Input: a number, a list of cut points, text such as age=18,40, a list of such texts, or a mapping
   by column. #}
{% macro checked_bins(value) %}
    {% set given = dict(value) if value is mapping else {} %}
    {% set entries = [] if value is mapping else assoc.as_list(value) %}
    {% if value is not string and value is iterable and entries | select("number") | list %}
        {% set given, entries = {"": entries}, [] %}
    {% endif %}
    {% for entry in entries %}
        {% set name, _, rest = (entry | string).rpartition("=") %}
        {% if name | trim in given %}
            {{ assoc.fail("`bins` is given twice for " ~ (name or "all columns") ~ ".") }}
        {% endif %}
        {% do given.update({name | trim: rest.split(",") if "," in rest else rest}) %}
    {% endfor %}
    {% set bins = {} %}
    {% for name, wish in given.items() %}
        {% do bins.update({name: assoc.checked_number("bins", "bins", wish)
            if wish is string or wish is not iterable else assoc.checked_cuts(wish)
        }) %}
    {% endfor %}
    {{ return(bins[""] if bins | list == [""] and bins[""] is number else bins) }}
{% endmacro %}


{% macro checked_cuts(cuts) %}
    {% set numbers = [] %}
    {% for cut in cuts | map("string") | map("trim") | select %}
        {% if not assoc.is_number(cut.removeprefix("-")) or (cut | float) | abs >= 1e300
            or (numbers and cut | float <= numbers[-1]) %}
            {{ assoc.fail(
                "The cut points of `bins` must be numbers that rise, such as 18,40,65, but are "
                ~ cuts | join(",") ~ "."
            ) }}
        {% endif %}
        {% do numbers.append(cut | float) %}
    {% endfor %}
    {{ return(numbers or 0) }}
{% endmacro %}


{# The names of the columns that have their own setting. #}
{% macro binned_names(settings) %}
    {{ return(settings.bins | select | list if settings.get("bins") is mapping else []) }}
{% endmacro %}


{# A column's number of ranges, its cut points, or none for the default. #}
{% macro bins_of(settings, column) %}
    {% for name in assoc.binned_names(settings)
        if name | trim | lower == column.name | trim | lower %}
        {{ return(settings.bins[name]) }}
    {% endfor %}
    {{ return(settings.bins.get("") if settings.bins is mapping else settings.bins) }}
{% endmacro %}
