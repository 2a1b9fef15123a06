{# What the level loop knows and later stages cannot recount.
   Input:  an opened source (see input/source.sql), the search of its lines, and its size classes.
   Output: the columns that record_columns names.
   Grain:  one row. #}
{% macro run_record(opened, search, advice, size_classes=none) %}
{% set levels = search.levels[:opened.settings.max_size] %}
select
    {{ assoc.source_record(dict(opened, lines=search.lines)) }},
    {{ assoc.setting_cells(assoc.with_thresholds(opened.settings, search), ["itemsets"]) }},
    {{ assoc.count_array(levels | map(attribute="candidates")) }} as candidates_per_level,
    {{ assoc.count_array(levels | map(attribute="itemsets")) }} as itemsets_per_level,
    {{ (search.stopped_at_max_size or levels != search.levels) | lower }} as stopped_at_max_size,
    {{ assoc.count_literal(assoc.total(levels, "itemsets")) }} as itemset_count,
    {{ assoc.count_literal(size_classes.depth if size_classes else none) }} as size_class_depth,
    {{ assoc.json_literal(assoc.settings_to_record(opened)) }} as mining_settings,
    {{ assoc.text_literal(advice) }} as advice
{% endmacro %}


{# The settings that have a value, with columns named as the source spells them. With top_k, those
   of the rules have shaped the itemsets too. #}
{% macro settings_to_record(opened) %}
    {% set settings, recorded = assoc.with_source_names(opened), {} %}
    {% set groups = ["source", "itemsets"] + (["rules"] if settings.get("top_k") else []) %}
    {% for name in assoc.recorded_settings(groups) if settings[name] not in (none, [], "") %}
        {% do recorded.update({name: settings[name]}) %}
    {% endfor %}
    {% for name, value in opened.reading.file_options.items() if value is not none %}
        {% do recorded.setdefault("file_options", {}).update({name: value}) %}
    {% endfor %}
    {{ return(recorded) }}
{% endmacro %}


{% macro with_source_names(opened) %}
    {% set roles = opened.reading.roles %}
    {{ return(dict(
        opened.settings,
        basket=roles.basket_columns | map(attribute="name") | list,
        item=roles.item_column.name if roles.item_column else none,
    )) }}
{% endmacro %}


{# Output: the settings of a table of rules.
   Grain:  one row. #}
{% macro rule_record(settings) %}
select {{ assoc.setting_cells(settings, ["any", "rules", "layout"]) }}
{% endmacro %}


{# The settings with a search's minimum count. The support is as given, or else the share that the
   count comes to. Segments have one each. #}
{% macro with_thresholds(settings, search) %}
    {% set is_given = settings.min_support and not settings.get("top_k") %}
    {{ return(dict(settings, min_count=search.min_count, min_support=
        settings.min_support if is_given or search.lines.segments
        else search.min_count / search.lines.basket_count
    )) }}
{% endmacro %}


{# The columns that say what was read, for a select list. #}
{% macro source_record(opened) %}
{% set reading, lines = opened.reading, opened.lines %}
{% set totals, counts = reading.totals, opened.settings.null_rows != "ignore" %}
    {{ assoc.version_cell() }},
    {{ assoc.text_literal(reading.name) }} as source,
    {{ assoc.setting_cells(assoc.with_source_names(opened), ["source"]) }},
    {{ assoc.json_literal(reading.table.ranges) if reading.table else assoc.text_literal(none) }}
        as column_ranges,
    {{ assoc.text_literal(lines.products.name if lines.products else none) }} as products
    {%- for name, count in {
        "rows_read": reading.rows_read,
        "rows_filtered": reading.rows_read - totals.rows_kept,
        "rows_removed": totals.rows_without_basket + totals.rows_without_item if counts else none,
        "rows_without_basket": totals.rows_without_basket if counts else none,
        "rows_without_item": totals.rows_without_item if counts else none,
        "missing_cells": totals.get("missing_cells"),
        "baskets_without_purchase": totals.get("baskets_without_purchase"),
        "total_basket_count": lines.basket_count,
        "segment_count": lines.segments["count"] if lines.segments else 1,
        "item_count": lines.item_count,
        "unlisted_item_count": lines.products.unlisted_count if lines.products else none,
    }.items() %},
    {{ assoc.count_literal(count) }} as {{ name }}
    {%- endfor %}
{% endmacro %}


{# The names of the record's columns, without its version and advice. They select the record from a
   summary as well. #}
{% macro record_columns() %}
    {{ return(
        ["source"]
        + assoc.recorded_settings(["source"]).values() | map(attribute="column") | list
        + [
            "column_ranges", "products", "rows_read", "rows_filtered", "rows_removed",
            "rows_without_basket", "rows_without_item", "missing_cells",
            "baskets_without_purchase", "total_basket_count",
            "segment_count", "item_count", "unlisted_item_count",
        ]
        + assoc.recorded_settings(["itemsets"]).values() | map(attribute="column") | list
        + ["candidates_per_level", "itemsets_per_level", "stopped_at_max_size", "itemset_count"]
        + ["size_class_depth", "mining_settings"]
    ) }}
{% endmacro %}


{# Those settings' values, for a select list. Items are JSON, and other lists have commas. #}
{% macro setting_cells(settings, groups) %}
    {% set cells = [] %}
    {% for name, spec in assoc.recorded_settings(groups).items() %}
        {% set value = settings.get(name, spec.get("default")) %}
        {% do cells.append((
            assoc.double_literal(value) if spec.kind in ("support", "share", "chance", "ratio")
            else assoc.count_literal(none) if value is mapping
            else assoc.count_literal(value) if spec.kind in ("count", "size", "bins")
            else (value is true) | lower if spec.kind == "flag"
            else assoc.text_literal("" ~ value | tojson if value else none)
                if spec.kind in ("items", "words")
            else assoc.text_literal(assoc.as_list(value) | join(", ") if value else none)
        ) ~ " as " ~ spec.column) %}
    {% endfor %}
    {{ return(cells | join(",\n    ")) }}
{% endmacro %}


{# The run record within a stored summary. Advice on thresholds of rules no longer applies. #}
{% macro record_of(summary) %}
select
    {{ assoc.version_cell() }},
    {{ assoc.record_columns() | join(", ") }},
    case when itemset_count = {{ assoc.element_at("itemsets_per_level", 1) }} then advice end
        as advice
from {{ summary }} as stored_summary
{% endmacro %}


{# Where the results go, for the select list of a summary. #}
{% macro output_cell(output) -%}
    {{ assoc.text_literal(output) }} as output
{%- endmacro %}


{# The format in which results are stored. load.sql migrates those of earlier formats. #}
{% macro format_version() %}
    {{ return(2) }}
{% endmacro %}


{% macro version_cell() -%}
    {{ assoc.format_version() }} as format_version
{%- endmacro %}
