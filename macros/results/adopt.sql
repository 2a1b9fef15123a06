{# Read a source as the one behind stored rules was read, as far as the settings leave that open.
   Input:  run.stored.rules, and run.stored.record, their run record or summary.
   Result: none. run.settings gains stored_by, the rules' segment columns; ranges; is_narrowed,
           whether only the itemsets with certain items were mined; file_options; and adopted, the
           names of the settings that it took from the record. #}
{% macro adopt_stored(run, answers) %}
    {% if "stored_by" in run.settings %}
        {{ return(assoc.finish_with(run, none)) }}
    {% endif %}
    {{ return(assoc.call_phase(run, assoc.load_record, assoc.adopt_record)) }}
{% endmacro %}


{% macro adopt_record(run, answers) %}
    {% set settings, mined = run.settings, run.result.settings %}
    {% set by = mined.get("by") %}
    {% if (settings.get("by") or by or []) | length != (by or []) | length %}
        {{ return(assoc.refuse(
            "`by` must name the segments that the rules were mined by; leave it out."
        )) }}
    {% endif %}
    {% set adopted = assoc.adopted_settings(settings, mined) if "shape" in settings else {} %}
    {% do settings.update(adopted) %}
    {% do settings.update({
        "by": settings.get("by") or by,
        "stored_by": by,
        "ranges": run.result.ranges,
        "is_narrowed": assoc.anchors(mined) is not none,
        "file_options": mined.get("file_options", {}) if settings.get("shape") == mined.shape
            else {},
        "adopted": adopted | list,
    }) %}
    {{ return(assoc.finish_with(run, none)) }}
{% endmacro %}


{# Carts need not have the quantities that the mined orders had. #}
{% macro drop_absent_quantity(settings, columns) %}
    {% if "quantity" in settings.get("adopted", [])
        and not assoc.columns_named(columns, settings.quantity) %}
        {% do settings.update({"quantity": none}) %}
        {% do settings.adopted.remove("quantity") %}
    {% endif %}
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
