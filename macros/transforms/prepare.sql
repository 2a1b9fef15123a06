{# Open a source for mining: check the items that its settings name, and transform its lines.
   Result: that of source_stage, with those items as the source spells them. #}
{% macro prepared_stage() %}
    {{ return({
        "start": assoc.open_for_mining,
        "arguments": {
            "source": "The source, as source_stage takes it.",
            "settings": "The settings of the source and of the search.",
        },
        "state": {"lines": "The lines as they were read.", "reading": "What was read."},
    }) }}
{% endmacro %}


{# The transforms that every search gets, in order. Each is a macro of the lines and the settings.
   A holdout and segments come later, since not every search has them. #}
{% macro line_transforms() %}
    {{ return([assoc.without_excluded_items]) }}
{% endmacro %}


{% macro open_for_mining(stage) %}
    {{ return(assoc.call_stage(
        assoc.source_stage, {"source": stage.source, "settings": stage.settings},
        assoc.add_products
    )) }}
{% endmacro %}


{% macro add_products(stage, opened) %}
    {{ return(assoc.call_products(stage, opened, assoc.look_up_named_items)) }}
{% endmacro %}


{% macro look_up_named_items(stage, opened) %}
    {% do stage.update(opened) %}
    {% set named = assoc.named_items(stage.settings) %}
    {% if not named or stage.lines.is_dry_run %}
        {{ return(assoc.transform_lines(stage)) }}
    {% endif %}
    {% set text, likely, cells = assoc.as_text("item"), [], [] %}
    {% for name in named %}
        {% do likely.extend([name | lower, assoc.plain_name(name) | lower]) %}
        {% if not name.isascii() %}
            {% do cells.append(
                assoc.plain_unicode(assoc.quote_text(name)) ~ " as name_" ~ loop.index
            ) %}
        {% endif %}
    {% endfor %}
    {% set alike = assoc.read_step("alike",
        "select " ~ text ~ " as item_text from " ~ stage.lines.item_counts
        ~ " as all_items where line_count > 0 and (" ~ assoc.is_one_of("item", named)
        ~ " or " ~ assoc.is_one_of("lower(" ~ text ~ ")", likely) ~ ")"
    ) %}
    {{ return(assoc.continue_with(assoc.check_named_items,
        [alike] + ([assoc.read_step("composed", "select " ~ cells | join(", "))] if cells else [])
    )) }}
{% endmacro %}


{# Output: a mapping of each item that the settings name to a setting that names it. #}
{% macro named_items(settings) %}
    {% set named = {} %}
    {% for setting, spec in assoc.setting_catalog().items() if spec.kind == "items" %}
        {% for text in settings.get(setting) or [] %}
            {% do named.update({text: setting}) %}
        {% endfor %}
    {% endfor %}
    {{ return(named) }}
{% endmacro %}


{# The item among those found that a name means, or none. In text, 1.0 does not mean 1. #}
{% macro meant_item(stage, name, found) %}
    {% if name in found %}
        {{ return(name) }}
    {% endif %}
    {% set is_text = assoc.type_kind(stage.reading.item_type) == "text"
        and stage.settings.shape != "table" %}
    {% for item in found if assoc.plain_name(item) == assoc.plain_name(name)
        and (item | lower == name | lower or not is_text) %}
        {{ return(item) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{# The settings take the source's spelling. An item to exclude may well be absent, unless it is
   there in other letter case. #}
{% macro check_named_items(stage, answers) %}
    {% set found, meant = answers.alike | map(attribute="item_text") | list, {} %}
    {% set named, composed = assoc.named_items(stage.settings), answers.get("composed", [{}])[0] %}
    {% for text, setting in named.items() %}
        {% set item = assoc.meant_item(stage, composed.get("name_" ~ loop.index, text), found) %}
        {% set problem = "The source has no item \"" ~ text ~ "\" for `" ~ setting ~ "`" %}
        {% for alike in found if not item and alike | lower == text | lower %}
            {{ return(assoc.refuse(problem ~ "; it has \"" ~ alike ~ "\".")) }}
        {% endfor %}
        {% if not item and setting != "exclude_item" %}
            {{ return(assoc.refuse(problem ~ "; check its spelling.")) }}
        {% endif %}
        {% do meant.update({text: item or text}) %}
    {% endfor %}
    {% for setting, spec in assoc.setting_catalog().items()
        if spec.kind == "items" and stage.settings.get(setting) %}
        {% set items = [] %}
        {% for text in stage.settings[setting] %}
            {% do items.append(meant[text]) %}
        {% endfor %}
        {% do stage.update({"settings": dict(stage.settings, **{setting: items})}) %}
    {% endfor %}
    {{ return(assoc.transform_lines(stage)) }}
{% endmacro %}


{% macro transform_lines(stage) %}
    {% do stage.update({"lines": dict(stage.lines, all_item_counts=stage.lines.item_counts)}) %}
    {% for transform in assoc.line_transforms() %}
        {% do stage.update({"lines": transform(stage.lines, stage.settings)}) %}
    {% endfor %}
    {% set opened = {"lines": stage.lines, "settings": stage.settings, "reading": stage.reading} %}
    {% if stage.settings.get("target") %}
        {{ return(assoc.call_stage(assoc.target_stage, opened, assoc.pass_on)) }}
    {% endif %}
    {{ return(assoc.finish_with(opened)) }}
{% endmacro %}
