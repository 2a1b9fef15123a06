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
    {{ assoc.text_literal(advice) }} as advice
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
    {{ assoc.setting_cells(dict(
        run.settings,
        basket=run.basket_columns | map(attribute="name") | list,
        item=run.item_column.name if run.item_column else none,
    ), ["source"]) }},
    {{ assoc.text_literal("" ~ run.ranges | tojson if "ranges" in run else none) }} as column_ranges
    {%- for name, count in {
        "rows_read": rows_read,
        "rows_filtered": rows_read - totals.rows_kept,
        "rows_removed": totals.rows_without_basket + totals.rows_without_item if counts else none,
        "rows_without_basket": totals.rows_without_basket if counts else none,
        "rows_without_item": totals.rows_without_item if counts else none,
        "total_basket_count": run.basket_count,
        "segment_count": run.get("segment_count", 1),
        "item_count": totals.item_count,
    }.items() %},
    {{ assoc.count_literal(count) }} as {{ name }}
    {%- endfor %}
{% endmacro %}


{# The record's columns by name, less its advice, to pick them from a summary as well. #}
{% macro record_columns() %}
    {{ return(
        ["format_version", "source"]
        + assoc.recorded_settings(["source"]).values() | map(attribute="column") | list
        + [
            "column_ranges", "rows_read", "rows_filtered", "rows_removed", "rows_without_basket",
            "rows_without_item", "total_basket_count", "segment_count", "item_count",
        ]
        + assoc.recorded_settings(["itemsets"]).values() | map(attribute="column") | list
        + ["candidates_per_level", "itemsets_per_level", "stopped_at_max_size", "itemset_count"]
    ) }}
{% endmacro %}


{# The settings that shape a result, each with its column's name. Limits only stop a run. #}
{% macro recorded_settings(stages, names=[]) %}
    {% set specs = {} %}
    {% for name, spec in assoc.setting_catalog().items()
        if (spec.stage in stages or name in names) and "is_limit" not in spec %}
        {% do specs.update({name: dict(spec, column=spec.get("column", name))}) %}
    {% endfor %}
    {{ return(specs) }}
{% endmacro %}


{# Those settings' values, for a select list. Items are JSON, and other lists have commas. #}
{% macro setting_cells(settings, stages, names=[]) %}
    {% set cells = [] %}
    {% for name, spec in assoc.recorded_settings(stages, names).items() %}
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
    {{ assoc.record_columns() | join(", ") }},
    case when itemset_count = {{ assoc.element_at("itemsets_per_level", 1) }} then advice end
        as advice
from {{ summary }} as stored_summary
{% endmacro %}


{# Where the results go, for the select list of a summary. #}
{% macro output_cell(run) -%}
    {{ assoc.text_literal(run.get("output")) }} as output
{%- endmacro %}


{# The format of stored results, for the select list of any summary. #}
{% macro version_cell() -%}
    1 as format_version
{%- endmacro %}
