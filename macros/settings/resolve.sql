{# The part of the catalog that these groups read, with the defaults that they have there. #}
{% macro settings_of(groups) %}
    {% set specs, task = {}, assoc.task_of(groups) %}
    {% set takes_any = "source" in groups or "rules" in groups %}
    {% for name, spec in assoc.setting_catalog().items()
        if spec.group in groups or name in task.borrowed or (spec.group == "any" and takes_any) %}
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
   Output: every setting of the named groups, and of those that they run; `named`, the names of
           those that were given; and `unset`, of those that were left to the catalog's default. #}
{% macro resolve_settings(given, groups) %}
    {% set specs, checked = assoc.settings_of(groups), {} %}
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

    {% set task, settings = assoc.task_of(groups), {} %}
    {% set preset = dict(task.defaults, **assoc.presets().get(checked.get("preset"), {})) %}
    {# A condition of more than two columns is hard to act on, and would use up the budget. #}
    {% if "target" in checked %}
        {% do preset.update({"shape": "table", "max_size": 3}) %}
    {% endif %}
    {% if "min_count" in checked or "top_k" in checked %}
        {% do preset.update({"min_support": none}) %}
    {% endif %}
    {% for name, spec in assoc.settings_of(groups + task.runs).items() %}
        {% do settings.update({name: checked.get(name, preset.get(name, spec.get("default")))}) %}
    {% endfor %}
    {% do assoc.check_combination(settings, checked) %}
    {{ return(dict(
        settings,
        named=checked | list,
        unset=specs | reject("in", checked) | reject("in", preset) | list,
    )) }}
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
        "itemsets": assoc.constraint_settings() + ["target"],
        "target": assoc.constraint_settings(),
        "across": ["within"],
        "period": ["by", "against"],
        "split_at": ["holdout"],
    }.items() if name in asked %}
        {% for other in others if other in asked %}
            {{ assoc.fail("Give `" ~ name ~ "` or `" ~ other ~ "`, not both.") }}
        {% endfor %}
    {% endfor %}
    {% if settings.get("min_size") and settings.min_size > (settings.get("max_size") or 50) %}
        {{ assoc.fail("`min_size` is above the `max_size` of " ~ settings.max_size ~ ".") }}
    {% endif %}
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
{% macro constraint_settings() %}
    {{ return(["include_item", "antecedent_item", "consequent_item"]) }}
{% endmacro %}


{# The settings that shape a result, each with its column's name. Limits only stop a run. #}
{% macro recorded_settings(groups) %}
    {% set specs = {} %}
    {% for name, spec in assoc.setting_catalog().items()
        if spec.group in groups and "is_limit" not in spec %}
        {% do specs.update({name: dict(spec, column=spec.get("column", name))}) %}
    {% endfor %}
    {{ return(specs) }}
{% endmacro %}


{# The items of which every rule must hold one, by the item constraints, or none. #}
{% macro required_items(settings) %}
    {{ return(
        settings.get("consequent_item") or settings.get("antecedent_item")
        or settings.get("include_item")
    ) }}
{% endmacro %}


{# Whether no rule has just two items, so that the findings must come from larger ones. #}
{% macro excludes_pairs(settings) %}
    {{ return((settings.get("min_size") or 1) > 2) }}
{% endmacro %}
