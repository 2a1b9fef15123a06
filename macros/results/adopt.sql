{# Read a source as the one behind stored rules was read, as far as the settings leave that open.
   A host calls this before the stage that applies the rules.
   Result: the settings. They gain stored_by, the rules' segment columns; mined, the settings that
           were mined with; ranges; is_adjusted; size_class_depth; is_constrained, whether only the
           itemsets with certain items were mined; file_options; and adopted, the names of the
           settings that they took from the record. #}
{% macro adoption_stage() %}
    {{ return({
        "start": assoc.load_stored_record,
        "arguments": {
            "settings": "The settings as they were given.",
            "stored": "{rules, record}, the stored tables. Sequence rules have `sequences` too.",
        },
    }) }}
{% endmacro %}


{% macro load_stored_record(stage) %}
    {% if "sequences" in stage.stored %}
        {{ return(assoc.continue_with(assoc.adopt_sequence_record, [
            assoc.read_step("record", "select * from " ~ stage.stored.record ~ " as run_record")
        ])) }}
    {% endif %}
    {% for name in ("customer", "time") if "cart" in stage.settings and stage.settings[name] %}
        {{ return(assoc.refuse(
            "`" ~ name ~ "` is for the rules that sequences makes, but these are from mine."
        )) }}
    {% endfor %}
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
    {% for name in ("product_key", "level") if "shape" in settings and mined.get("level") %}
        {% do adopted.update({name: mined[name]}) %}
    {% endfor %}
    {{ return(assoc.finish_with(dict(
        dict(settings, **adopted),
        by=settings.get("by") or by,
        stored_by=by,
        mined=mined,
        ranges=record.ranges,
        is_adjusted=assoc.is_adjusted(record.row),
        size_class_depth=record.row.get("size_class_depth"),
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


{# A summary of sequences has each setting in a column, with commas between the names in a list.
   The limits on time belong to the rules, so they always apply. #}
{% macro adopt_sequence_record(stage, answers) %}
    {% set row, settings, mined = answers.record[0], stage.settings, {} %}
    {% if row.format_version > assoc.format_version() %}
        {{ return(assoc.refuse(assoc.too_new_message(stage.stored.record, row.format_version))) }}
    {% elif settings.get("cart", []) is not none %}
        {{ return(assoc.refuse(
            "Sequence rules apply only to customers' histories; recommend for a source of them."
        )) }}
    {% endif %}
    {% for name, spec in assoc.recorded_settings(["source", "itemsets", "sequences"]).items()
        if row.get(spec.column) is not none %}
        {% do mined.update({name: [row[spec.column]] if spec.kind == "columns"
            else fromjson(row[spec.column]) if spec.kind in ("items", "words")
            else row[spec.column]
        }) %}
    {% endfor %}
    {% set adopted = assoc.adopted_settings(settings, mined) %}
    {% for name in ["customer", "time", "date_order"] + assoc.duration_names()
        + (["product_key", "level"] if "level" in mined else [])
        if name in mined and settings.get(name) is none %}
        {% do adopted.update({name: mined[name]}) %}
    {% endfor %}
    {{ return(assoc.finish_with(dict(
        dict(settings, **adopted),
        basket=none,
        by=none,
        mined={},
        is_adjusted=row.format_version > 1,
        file_options={},
        adopted=adopted | list,
    ))) }}
{% endmacro %}
