{# Check the given settings and fill in the defaults.
   Input:  a mapping of setting names to values, where none means "not given".
   Output: every setting of the named stages. #}
{% macro resolve_settings(given, stages) %}
    {% set settings = {} %}
    {% for name, spec in assoc.setting_catalog().items() if spec.stage in stages %}
        {% set value = given.get(name) %}
        {% do settings.update({
            name: spec.get("default") if value is none
                else assoc.checked_setting(name, spec.kind, value)
        }) %}
    {% endfor %}

    {% for name in given if name not in settings %}
        {{ assoc.fail(
            "There is no setting " ~ name ~ " here; the settings are " ~ settings | join(", ") ~ "."
        ) }}
    {% endfor %}
    {% if settings.get("min_support") and settings.get("min_count") %}
        {{ assoc.fail("Give `min_support` or `min_count`, not both.") }}
    {% endif %}
    {{ return(settings) }}
{% endmacro %}
