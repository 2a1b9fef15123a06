{# The part of the catalog that these stages read, with the defaults that they have there. #}
{% macro settings_of(stages) %}
    {% set specs, task = {}, assoc.task_of(stages) %}
    {% set takes_any = "source" in stages or "rules" in stages %}
    {% for name, spec in assoc.setting_catalog().items()
        if spec.stage in stages or name in task.borrowed or (spec.stage == "any" and takes_any) %}
        {% do specs.update({name: dict(
            spec,
            default=task.defaults.get(name, spec.get("default")),
            help=task.help.get(name, spec.help),
        )}) %}
    {% endfor %}
    {{ return(specs) }}
{% endmacro %}


{# Check the given settings, and fill in the others from the preset and the defaults.
   Input:  a mapping of setting names to values, where none means "not given".
   Output: every setting of the named stages, and of those that they run; and `unset`, the names
           of those that could have been given and were not. #}
{% macro resolve_settings(given, stages) %}
    {% set specs, checked = assoc.settings_of(stages), {} %}
    {% for name, value in given.items() %}
        {% if name not in specs %}
            {{ assoc.fail(
                "There is no setting " ~ name ~ " here; the settings are "
                ~ specs | join(", ") ~ "."
            ) }}
        {% elif value is not none %}
            {% do checked.update({name: assoc.checked_setting(name, specs[name], value)}) %}
        {% endif %}
    {% endfor %}

    {% set task, settings = assoc.task_of(stages), {} %}
    {% set preset = dict(task.defaults, **assoc.presets().get(checked.get("preset"), {})) %}
    {% if "min_count" in checked or "top_k" in checked %}
        {% do preset.update({"min_support": none}) %}
    {% endif %}
    {% for name, spec in assoc.settings_of(stages + task.runs).items() %}
        {% do settings.update({name: checked.get(name, preset.get(name, spec.get("default")))}) %}
    {% endfor %}
    {% do assoc.check_combination(settings, checked) %}
    {{ return(dict(settings, unset=specs | reject("in", checked) | reject("in", preset) | list)) }}
{% endmacro %}


{% macro presets() %}
    {{ return({
        "tibco": {"min_support": 0.3, "min_confidence": 0.7, "min_lift": 1.5, "max_size": 5},
        "sas": {"keep_missing": true},
    }) }}
{% endmacro %}


{% macro check_combination(settings, given) %}
    {% set asked = [] %}
    {% for name, value in given.items() if value not in (false, [], "all", "standard") %}
        {% do asked.append(name) %}
    {% endfor %}
    {% for name, others in {
        "min_support": ["min_count"],
        "top_k": ["by", "holdout"],
        "layout": ["by"],
        "itemsets": assoc.question_settings(),
    }.items() if name in asked %}
        {% for other in others if other in asked %}
            {{ assoc.fail("Give `" ~ name ~ "` or `" ~ other ~ "`, not both.") }}
        {% endfor %}
    {% endfor %}
    {% for name, spec in assoc.setting_catalog().items()
        if given.get(name, false) is not false
        and "shapes" in spec and settings.shape not in spec.shapes %}
        {{ assoc.fail(
            "`" ~ name ~ "` is for `shape` " ~ spec.shapes | join(" or ")
            ~ ", not " ~ settings.shape ~ "."
        ) }}
    {% endfor %}
{% endmacro %}


{# The settings that narrow the search to rules with certain items. #}
{% macro question_settings() %}
    {{ return(["include_item", "antecedent_item", "consequent_item"]) }}
{% endmacro %}
