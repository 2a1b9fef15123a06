{# Read a source as the one behind stored rules was read, as far as the settings leave that open.
   Input:  run.stored.rules, and run.stored.record (its run record or summary) if that is known.
   Result: none. run.settings gains stored_by, the rules' segment columns; ranges; and is_narrowed,
           whether only the itemsets with certain items were mined. #}
{% macro adopt_stored(run, answers) %}
    {% set settings = run.settings %}
    {% if "stored_by" in settings %}
        {{ return(assoc.finish_with(run, none)) }}
    {% elif not answers %}
        {% set steps = assoc.describe_steps(run, run.stored.rules) %}
        {% if "record" in run.stored %}
            {% do steps.append(assoc.read_step("record",
                "select shape, basket, item, item_columns, quantity, item_separator, keep_missing,"
                ~ " column_ranges, coalesce(" ~ assoc.question_settings() | join(", ")
                ~ ") as question from " ~ run.stored.record ~ " as run_record"
            )) %}
        {% endif %}
        {{ return(assoc.continue_with(assoc.adopt_stored, steps)) }}
    {% endif %}

    {% set names = assoc.described_columns(answers.columns) | map(attribute="name") | list %}
    {% set by = assoc.settings_in_columns(names).by %}
    {% if (settings.get("by") or by or []) | length != (by or []) | length %}
        {{ return(assoc.refuse(
            "`by` must name the segments that the rules were mined by; leave it out."
        )) }}
    {% endif %}
    {% do settings.update({"by": settings.get("by") or by, "stored_by": by}) %}
    {% if "record" in answers and "shape" in settings %}
        {% do settings.update(assoc.adopted_settings(settings, answers.record[0])) %}
    {% endif %}
    {{ return(assoc.finish_with(run, none)) }}
{% endmacro %}


{# Settings that say nothing of the source take all from the record. Lines need both columns, so
   they also take one that is missing. A table always takes the ranges, or no item would match. #}
{% macro adopted_settings(settings, record) %}
    {% set adopted = {
        "ranges": fromjson(record.column_ranges or "null"),
        "is_narrowed": record.question is not none,
    } %}
    {% set stored = {
        "basket": record.basket and [record.basket],
        "item": record.item if record.shape in ("lines", "list") else none,
    } %}
    {% set is_silent = settings.shape == "lines" and not (settings.basket or settings.item) %}
    {% if is_silent %}
        {% do stored.update({
            "columns": record.item_columns and [record.item_columns],
            "quantity": record.quantity,
            "separator": record.item_separator,
            "keep_missing": record.keep_missing,
        }) %}
        {% do adopted.update({"shape": record.shape}) %}
    {% endif %}
    {% for name, value in stored.items()
        if not settings[name] and (is_silent or settings.shape == record.shape == "lines") %}
        {% do adopted.update({name: value}) %}
    {% endfor %}
    {{ return(adopted) }}
{% endmacro %}
