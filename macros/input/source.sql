{# Open the source, whatever its shape.
   Result: none. It leaves run.lines (see lines.sql), run.totals and the work table item_lines,
           run.basket_count if the lines alone do not tell it, and run.keyed_rows, a relation with
           the basket key of every row that meets `where`, the removed ones included. #}
{% macro describe_source(run, answers) %}
    {# Tuning comes last: if a step after it failed, nobody would learn what there is to undo. #}
    {{ return(assoc.continue_with(assoc.match_columns,
        assoc.describe_steps(run, run.source.relation) + assoc.opening_steps(run)
    )) }}
{% endmacro %}


{# A sample shows what shape the source has, where that is in doubt. #}
{% macro match_columns(run, answers) %}
    {% do assoc.note_engine(run, answers) %}
    {% do run.update({"columns": assoc.described_columns(answers.columns)}) %}
    {% do assoc.drop_absent_quantity(run.settings, run.columns) %}
    {% do run.update({"problem": assoc.columns_problem(run.columns, run.settings)}) %}
    {% set in_doubt = run.problem or run.settings.shape in ("rows", "onehot", "table") %}
    {{ return(assoc.continue_with(
        assoc.read_source, [assoc.read_step("sample", assoc.sample_rows(run))] if in_doubt else []
    )) }}
{% endmacro %}


{% macro read_source(run, answers) %}
    {% set shape = run.settings.shape %}
    {% set likely = assoc.likely_shape(run.columns, answers.sample) if answers else none %}
    {% set hint = " The source looks like `shape` " ~ likely ~ "."
        if likely not in (none, shape) else "" %}
    {# A table of categories may well have flags, or gaps at the end of its rows. #}
    {% set is_plain = likely in ("lines", "list") or (likely, shape) == ("onehot", "rows") %}
    {% if run.problem or (hint and is_plain and not run.settings.columns) %}
        {% set problem = run.problem or "The source is not `shape` " ~ shape ~ "." %}
        {% set way_out = "" if run.problem else " If not, name the `columns` to read." %}
        {{ return(assoc.refuse(problem ~ hint ~ way_out)) }}
    {% endif %}

    {% do run.update(assoc.named_columns(run.columns, run.settings)) %}
    {% do run.settings.update({"by": run.segment_columns | map(attribute="name") | list or none}) %}
    {{ return(assoc.call_phases(
        run, [assoc.start_snapshot, assoc.start_where], assoc.read_shape
    )) }}
{% endmacro %}


{% macro read_shape(run, answers) %}
    {% set shape = run.settings.shape %}
    {% if shape == "lines" and not run.settings.quantity %}
        {{ return(assoc.read_lines(run)) }}
    {% endif %}
    {% do assoc.check_shapes() %}
    {{ return({
        "lines": assoc.read_quantities, "list": assoc.read_lists, "rows": assoc.read_padded,
        "onehot": assoc.read_onehot, "table": assoc.read_table,
    }[shape](run)) }}
{% endmacro %}


{# The last phase of every shape. #}
{% macro check_totals(run, answers) %}
    {% set totals = run.setdefault("totals", {}) %}
    {% do run.update({"item_lines": assoc.work_table(run, "item_lines")}) %}
    {% do run.setdefault("basket_keys", run.lines) %}
    {% do totals.update(assoc.counts_of(answers.totals[0])) %}
    {% do totals.setdefault("baskets_without_purchase", 0) %}
    {% if not totals.rows_kept %}
        {{ return(assoc.refuse(
            "No row of " ~ run.source.name ~ " meets `where`." if run.all_rows
            else "The source " ~ run.source.name ~ " has no rows."
        )) }}
    {% elif not totals.line_count %}
        {{ return(assoc.refuse(
            "None of the " ~ assoc.thousands(totals.rows_kept) ~ " rows of " ~ run.source.name
            ~ (" has a customer, a time and an item; check those columns."
                if run.settings.get("time")
                else " has both a basket and an item; check `basket` and `item`.")
        )) }}
    {% endif %}
    {% set steps = assoc.bad_data_steps(run) + assoc.drop_snapshot_steps(run) %}
    {{ return(assoc.continue_with(
        assoc.finish_items, steps + assoc.resize_steps(run, totals.line_count)
    )) }}
{% endmacro %}


{% macro keeps_bad_data(run) %}
    {{ return(run.settings.null_rows in ("sample", "all")) }}
{% endmacro %}


{# Keep the rows that were removed, as they stand in the source. #}
{% macro bad_data_steps(run) %}
    {% if not assoc.keeps_bad_data(run) %}
        {{ return([]) }}
    {% endif %}
    {% set select = "select * from " ~ assoc.source_rows(run) ~ " where "
        ~ assoc.any_missing(run.segment_columns + run.basket_columns) ~ " or " ~ run.lacks_items
        ~ (" limit 1000" if run.settings.null_rows == "sample" else "") %}
    {% do run.source_tables.append("bad_data") %}
    {{ return(assoc.in_source_order(assoc.create_steps(run, "bad_data", select))) }}
{% endmacro %}
