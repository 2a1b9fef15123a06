{# Read a run record. Whatever needs to know how results were made learns it here.
   Result: {relation, row, settings, ranges}: the record in today's format and as it was read, the
           settings that were mined with, and the ranges that a table's numbers were cut into. #}
{% macro record_stage() %}
    {{ return({
        "start": assoc.read_record,
        "arguments": {
            "record": "A run record, or a summary.",
            "table": "The itemsets or rules that it describes.",
            "row": "The record's row, if it has been read.",
        },
    }) }}
{% endmacro %}


{% macro read_record(stage) %}
    {% if stage.row %}
        {{ return(assoc.check_record_version(stage, {"record": [stage.row]})) }}
    {% endif %}
    {{ return(assoc.continue_with(assoc.check_record_version, [
        assoc.read_step("record", "select * from " ~ stage.record ~ " as run_record")
    ])) }}
{% endmacro %}


{% macro check_record_version(stage, answers) %}
    {% set row = answers.record[0] %}
    {% do stage.update({"row": row}) %}
    {% if row.format_version > assoc.format_version() %}
        {{ return(assoc.refuse(assoc.too_new_message(stage.record, row.format_version))) }}
    {% elif row.format_version == 1 %}
        {{ return(assoc.continue_with(
            assoc.migrate_first_format, assoc.describe_steps(stage, stage.table)
        )) }}
    {% endif %}
    {{ return(assoc.finish_record(stage, stage.record, fromjson(row.mining_settings))) }}
{% endmacro %}


{% macro finish_record(stage, relation, settings) %}
    {{ return(assoc.finish_with({
        "relation": relation,
        "row": stage.row,
        "settings": settings,
        "ranges": fromjson(stage.row.column_ranges or "null"),
    })) }}
{% endmacro %}


{% macro too_new_message(place, version) %}
    {{ return(
        "The results in " ~ place ~ " have format version " ~ version ~ ", which is newer than this"
        ~ " program reads; upgrade assoc."
    ) }}
{% endmacro %}


{# Format 1 kept each setting in a column of its own, with commas between the names in a list. A
   name may have a comma too, so the segment columns are taken from the table that they lead. #}
{% macro migrate_first_format(stage, answers) %}
    {% set row, settings = stage.row, {} %}
    {% for name, spec in assoc.recorded_settings(["source", "itemsets", "rules"]).items()
        if row.get(spec.column) is not none and (spec.group != "rules" or row.get("top_k")) %}
        {% set value = row[spec.column] %}
        {% do settings.update({name:
            fromjson(value) if spec.kind == "items"
            else [value] if spec.kind in ("columns", "choices") else value
        }) %}
    {% endfor %}
    {% if "by" in settings %}
        {% set names = assoc.described_columns(answers.columns) | map(attribute="name") | list %}
        {% do settings.update({"by": names[:(names | map("lower") | list).index("segment_id")]}) %}
    {% endif %}
    {% set relation %}
    (
        select
            first_format.*,
            {{ assoc.count_literal(none) }} as baskets_without_purchase,
            {{ assoc.count_literal(none) }} as missing_cells,
            {{ assoc.text_literal(none) }} as missing_words,
            {{ assoc.text_literal(none) }} as fill_down,
            {{ assoc.count_literal(none) }} as size_class_depth,
            {{ assoc.count_literal(none) }} as unlisted_item_count,
            {{ assoc.text_literal(none) }} as products,
            {% for spec in assoc.recorded_settings(["itemsets"]).values()
                if spec.kind in ("column", "columns") and spec.column not in row %}
            {{ assoc.text_literal(none) }} as {{ spec.column }},
            {% endfor %}
            false as adjust_all,
            {{ assoc.json_literal(settings) }} as mining_settings
        from {{ stage.record }} as first_format
    )
    {% endset %}
    {{ return(assoc.finish_record(stage, relation, settings)) }}
{% endmacro %}


{# The settings for rules, with those of the mining that decide which rules its itemsets give.
   Input: the result of record_stage, and the table of size classes if there is one. #}
{% macro with_mined_settings(settings, record, size_classes=none) %}
    {% set mined, depth = record.settings, record.row.get("size_class_depth") %}
    {% set inherited = {
        "itemsets": mined.get("itemsets", "all"),
        "mined": mined,
        "size_classes": {"table": size_classes, "depth": depth}
            if size_classes and depth is not none else none,
    } %}
    {% for name in ["by", "holdout", "shape", "customer", "target", "value"]
        + assoc.product_settings() | list + assoc.constraint_settings() %}
        {% do inherited.update({name: mined.get(name)}) %}
    {% endfor %}
    {{ return(dict(settings, **inherited)) }}
{% endmacro %}


{# Whether the rules behind a record have expected counts. Those of format 1 have none. #}
{% macro is_adjusted(row) %}
    {{ return(row.get("size_class_depth") is not none) }}
{% endmacro %}
