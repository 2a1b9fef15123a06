{# Read a source as the one behind stored rules was read, as far as the settings leave that open.
   A host calls this before the stage that applies the rules.
   Result: the settings. They gain stored_by, the rules' segment columns; ranges; is_adjusted;
           is_constrained, whether only the itemsets with certain items were mined; file_options;
           and adopted, the names of the settings that they took from the record. #}
{% macro adoption_stage() %}
    {{ return({
        "start": assoc.load_stored_record,
        "arguments": {
            "settings": "The settings as they were given.",
            "stored": "{rules, record}, the stored tables.",
        },
    }) }}
{% endmacro %}


{% macro load_stored_record(stage) %}
    {{ return(assoc.call_stage(
        assoc.record_stage, {"record": stage.stored.record, "table": stage.stored.rules},
        assoc.adopt_record
    )) }}
{% endmacro %}


{% macro adopt_record(stage, record) %}
    {% set settings, mined, by = stage.settings, record.settings, record.settings.get("by") %}
    {% if (settings.get("by") or by or []) | length != (by or []) | length %}
        {{ return(assoc.refuse(
            "`by` must name the segments that the rules were mined by; leave it out."
        )) }}
    {% endif %}
    {% set adopted = assoc.adopted_settings(settings, mined) if "shape" in settings else {} %}
    {% set shape = adopted.get("shape", settings.get("shape")) %}
    {{ return(assoc.finish_with(dict(
        dict(settings, **adopted),
        by=settings.get("by") or by,
        stored_by=by,
        ranges=record.ranges,
        is_adjusted=assoc.is_adjusted(record.row),
        is_constrained=assoc.required_items(mined) is not none,
        file_options=mined.get("file_options", {}) if shape == mined.shape else {},
        adopted=adopted | list,
    ))) }}
{% endmacro %}


{# A source of the shape that was mined takes every setting that the user has not given. One of
   another shape takes none. Naming an item column that the mined shape cannot have means lines. #}
{% macro adopted_settings(settings, mined) %}
    {% set is_other_item = settings.item
        and settings.item | lower != mined.get("item", "") | lower %}
    {% set shape = settings.shape if is_other_item or "shape" not in settings.unset
        else mined.shape %}
    {% set adopted = {} %}
    {% for name in assoc.recorded_settings(["source"])
        if shape == mined.shape and name in settings.unset and name in mined
        and name not in ("by", "null_rows") and (name != "item" or shape in ("lines", "list")) %}
        {% do adopted.update({name: mined[name]}) %}
    {% endfor %}
    {{ return(adopted) }}
{% endmacro %}
