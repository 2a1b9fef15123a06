{# The checks of a single setting, one for each `kind` in the catalog. #}

{# The value in the form that the macros use, or an error that says what is allowed. #}
{% macro checked_setting(name, spec, value) %}
    {% set kind = spec.kind %}
    {% if kind == "columns" %}
        {{ return(assoc.checked_texts(name, assoc.without_flag(name, value))) }}
    {% elif kind == "joined" %}
        {{ return(assoc.checked_texts(name, value) | join(", ")) }}
    {% elif kind == "bins" %}
        {{ return(assoc.checked_bins(value)) }}
    {% elif kind in ("items", "words") %}
        {{ return(assoc.item_names(value)) }}
    {% elif kind == "choices" %}
        {{ return(assoc.checked_choices(name, spec.choices, value)) }}
    {% elif kind == "value" %}
        {{ return(assoc.item_name(value)) }}
    {% elif kind == "ids" %}
        {{ return(assoc.checked_ids(name, value)) }}
    {% elif kind == "duration" %}
        {{ return(assoc.checked_duration(name, value)) }}
    {% elif kind == "choice" %}
        {{ return(assoc.checked_choice(name, spec.choices, value)) }}
    {% elif kind in ("column", "text") %}
        {{ return(assoc.checked_text(name, value)) }}
    {% elif kind == "flag" %}
        {{ return(assoc.checked_choice(name, ["true", "false"], value) == "true") }}
    {% endif %}
    {{ return(assoc.checked_number(name, kind, value)) }}
{% endmacro %}


{% macro checked_text(name, value) %}
    {% if value is not string %}
        {{ assoc.fail("`" ~ name ~ "` must be text, but is " ~ value ~ ".") }}
    {% endif %}
    {{ return(value) }}
{% endmacro %}


{% macro checked_choice(name, choices, value) %}
    {% if value | string | lower not in choices %}
        {{ assoc.fail(
            "`" ~ name ~ "` must be one of " ~ choices | join(", ") ~ ", but is " ~ value ~ "."
        ) }}
    {% endif %}
    {{ return(value | string | lower) }}
{% endmacro %}


{# Several choices, in the catalog's order. #}
{% macro checked_choices(name, choices, value) %}
    {% set chosen, texts = [], assoc.checked_texts(name, value) | join(",") %}
    {% for text in texts.split(",") | map("trim") | select %}
        {% do chosen.append(assoc.checked_choice(name, choices + ["all"], text)) %}
    {% endfor %}
    {{ return(choices if "all" in chosen else choices | select("in", chosen) | list) }}
{% endmacro %}


{# An id has more digits than a float keeps, so it is never read as one. #}
{% macro checked_ids(name, value) %}
    {% set ids = assoc.as_list(value) | map("string") | unique | list %}
    {% for id in ids if not (id.isascii() and id.isdigit()) %}
        {{ assoc.fail("`" ~ name ~ "` must be a whole number, but is " ~ id ~ ".") }}
    {% endfor %}
    {{ return(ids) }}
{% endmacro %}


{# fill_down can be turned on without naming columns. #}
{% macro without_flag(name, value) %}
    {{ return((["*"] if value else []) if name == "fill_down" and value is boolean else value) }}
{% endmacro %}


{# One text or a list of them, as a list. #}
{% macro checked_texts(name, value) %}
    {% set texts = [] %}
    {% for text in assoc.as_list(value) %}
        {% do texts.append(assoc.checked_text(name, text)) %}
    {% endfor %}
    {{ return(texts) }}
{% endmacro %}


{# Numbers may come as text, as they do from a command line or from dbt's env_var. #}
{% macro checked_number(name, kind, value) %}
    {% set number = value | float if assoc.is_number(value) else -1 %}
    {% set whole = 1 <= number and number < 2 ** 63 and number == number | int %}
    {# Each test is written so that NaN fails it. #}
    {% set allowed, wanted = {
        "support": (0 < number and number <= 1,
            "a share above 0 and at most 1 (write 0.05 for 5%, or give a number of baskets as"
            ~ " `min_count`)"),
        "share": (0 <= number and number <= 1,
            "a share from 0 to 1 (write 0.5 for 50%)"),
        "chance": (0 < number and number < 1,
            "a share above 0 and below 1 (write 0.05 for 5%)"),
        "ratio": (0 <= number and number < 2 ** 63, "a number of at least 0"),
        "count": (whole, "a whole number of at least 1"),
        "bins": (number == 0 or (whole and 2 <= number and number <= 100),
            "0 or a whole number from 2 to 100"),
        "size": (whole and number <= 50, "a whole number from 1 to 50"),
    }[kind] %}
    {% if not allowed %}
        {{ assoc.fail("`" ~ name ~ "` must be " ~ wanted ~ ", but is " ~ value ~ ".") }}
    {% endif %}
    {{ return(number | int if kind in ("count", "size", "bins") else number) }}
{% endmacro %}


{% macro is_number(value) %}
    {% if value is not string %}
        {{ return(value is number and value is not boolean) }}
    {% endif %}
    {% set mantissa, marker, exponent = (value | trim | lower).partition("e") %}
    {% set whole, _, decimals = mantissa.removeprefix("+").partition(".") %}
    {% set power = exponent[1:] if exponent[:1] in ("+", "-") else exponent %}
    {{ return(
        value.isascii() and (whole ~ decimals).isdigit() and (power.isdigit() or not marker)
    ) }}
{% endmacro %}


{# Rules can be ranked only by a measure that they have.
   Input: settings with is_adjusted, and with `mined`, the settings of the itemsets. #}
{% macro check_ranking(settings) %}
    {% if settings.rank_by == "surprise" and not settings.is_adjusted %}
        {{ assoc.fail(
            "These rules were mined before assoc allowed for basket size, so they have no surprise;"
            ~ " mine them again, or give another `rank_by`."
        ) }}
    {% elif settings.rank_by == "excess_value" and not settings.mined.get("value") %}
        {{ assoc.fail("`rank_by` excess_value needs rules that were mined with `value`.") }}
    {% endif %}
{% endmacro %}
