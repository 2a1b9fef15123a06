{# What the level loop knows and later stages cannot recount.
   Output: the columns that record_columns names.
   Grain:  one row. #}
{% macro run_record(run, advice) %}
{% set levels = assoc.result_levels(run) %}
select
    {{ assoc.source_record(run) }},
    {{ assoc.setting_cells(dict(
        run.settings,
        min_support=assoc.least_support(run),
        min_count=run.min_count,
    ), ["itemsets"]) }},
    {{ assoc.count_array(levels | map(attribute="candidates")) }} as candidates_per_level,
    {{ assoc.count_array(levels | map(attribute="itemsets")) }} as itemsets_per_level,
    {{ (run.stopped_at_max_size or levels != run.levels) | lower }} as stopped_at_max_size,
    {{ assoc.count_literal(levels | sum(attribute="itemsets")) }} as itemset_count,
    {{ assoc.json_literal(assoc.settings_to_record(run)) }} as mining_settings,
    {{ assoc.text_literal(advice) }} as advice
{% endmacro %}


{# The settings that have a value, with columns named as the source spells them. With top_k, those
   of the rules have shaped the itemsets too. #}
{% macro settings_to_record(run) %}
    {% set settings, recorded = assoc.with_source_names(run), {} %}
    {% set stages = ["source", "itemsets"] + (["rules"] if settings.get("top_k") else []) %}
    {% for name in assoc.recorded_settings(stages) if settings[name] not in (none, [], "") %}
        {% do recorded.update({name: settings[name]}) %}
    {% endfor %}
    {% for name, value in run.source.get("file_options", {}).items() if value is not none %}
        {% do recorded.setdefault("file_options", {}).update({name: value}) %}
    {% endfor %}
    {{ return(recorded) }}
{% endmacro %}


{% macro with_source_names(run) %}
    {{ return(dict(
        run.settings,
        basket=run.basket_columns | map(attribute="name") | list,
        item=run.item_column.name if run.item_column else none,
    )) }}
{% endmacro %}


{% macro json_literal(value) -%}
    {{ assoc.text_literal("" ~ value | tojson) }}
{%- endmacro %}


{# Output: the settings of a table of rules.
   Grain:  one row. #}
{% macro rule_record(settings) %}
select {{ assoc.setting_cells(settings, ["any", "rules", "layout"]) }}
{% endmacro %}


{# As given, or else the share that the minimum count comes to. Segments have one each. #}
{% macro least_support(run) %}
    {% set is_given = run.settings.min_support and not run.settings.get("top_k") %}
    {{ return(
        run.settings.min_support if is_given or run.segments else run.min_count / run.basket_count
    ) }}
{% endmacro %}


{# The columns that say what was read, for a select list. #}
{% macro source_record(run) %}
{% set totals, counts = run.totals, run.settings.null_rows != "ignore" %}
{% set rows_read = run.all_rows or totals.rows_kept %}
    {{ assoc.version_cell() }},
    {{ assoc.text_literal(run.source.name) }} as source,
    {{ assoc.setting_cells(assoc.with_source_names(run), ["source"]) }},
    {{ assoc.text_literal("" ~ run.ranges | tojson if "ranges" in run else none) }} as column_ranges
    {%- for name, count in {
        "rows_read": rows_read,
        "rows_filtered": rows_read - totals.rows_kept,
        "rows_removed": totals.rows_without_basket + totals.rows_without_item if counts else none,
        "rows_without_basket": totals.rows_without_basket if counts else none,
        "rows_without_item": totals.rows_without_item if counts else none,
        "baskets_without_purchase": totals.baskets_without_purchase if run.settings.quantity
            else none,
        "total_basket_count": run.basket_count,
        "segment_count": run.get("segment_count", 1),
        "item_count": totals.item_count,
    }.items() %},
    {{ assoc.count_literal(count) }} as {{ name }}
    {%- endfor %}
{% endmacro %}


{# The record's columns by name, less its version and advice, to pick them from a summary as well. #}
{% macro record_columns() %}
    {{ return(
        ["source"]
        + assoc.recorded_settings(["source"]).values() | map(attribute="column") | list
        + [
            "column_ranges", "rows_read", "rows_filtered", "rows_removed", "rows_without_basket",
            "rows_without_item", "baskets_without_purchase", "total_basket_count", "segment_count",
            "item_count",
        ]
        + assoc.recorded_settings(["itemsets"]).values() | map(attribute="column") | list
        + ["candidates_per_level", "itemsets_per_level", "stopped_at_max_size", "itemset_count"]
        + ["mining_settings"]
    ) }}
{% endmacro %}


{# The settings that shape a result, each with its column's name. Limits only stop a run. #}
{% macro recorded_settings(stages) %}
    {% set specs = {} %}
    {% for name, spec in assoc.setting_catalog().items()
        if spec.stage in stages and "is_limit" not in spec %}
        {% do specs.update({name: dict(spec, column=spec.get("column", name))}) %}
    {% endfor %}
    {{ return(specs) }}
{% endmacro %}


{# Those settings' values, for a select list. Items are JSON, and other lists have commas. #}
{% macro setting_cells(settings, stages) %}
    {% set cells = [] %}
    {% for name, spec in assoc.recorded_settings(stages).items() %}
        {% set value = settings.get(name, spec.get("default")) %}
        {% do cells.append((
            assoc.double_literal(value) if spec.kind in ("support", "share", "chance", "ratio")
            else assoc.count_literal(value) if spec.kind in ("count", "size", "bins")
            else (value is true) | lower if spec.kind == "flag"
            else assoc.text_literal("" ~ value | tojson if value else none) if spec.kind == "items"
            else assoc.text_literal(assoc.as_list(value) | join(", ") if value else none)
        ) ~ " as " ~ spec.column) %}
    {% endfor %}
    {{ return(cells | join(",\n    ")) }}
{% endmacro %}


{% macro count_array(counts) %}
    {% set literals = [] %}
    {% for count in counts %}
        {% do literals.append(assoc.count_literal(count)) %}
    {% endfor %}
    {{ return(assoc.array_of(literals | join(", "))) }}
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
{% macro output_cell(run) -%}
    {{ assoc.text_literal(run.get("output")) }} as output
{%- endmacro %}


{# The format in which results are stored. stored/load.sql migrates those of earlier formats. #}
{% macro format_version() %}
    {{ return(2) }}
{% endmacro %}


{% macro version_cell() -%}
    {{ assoc.format_version() }} as format_version
{%- endmacro %}
