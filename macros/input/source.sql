{# Open a source, whatever its shape.
   Result: {lines, settings, reading}. The settings name columns as the source spells them. The
           reading says what was read: the shape's result (see shapes/shape.sql), and name,
           file_options, rows_read, is_respelled, and bad_data, which is a query or none. #}
{% macro source_stage() %}
    {{ return({
        "start": assoc.describe_source,
        "arguments": {
            "source": "{relation, name, costly}. A host may add file_options, has_empty_rows,"
                ~ " has_text_marks (see cells.sql),"
                ~ " where (see where.sql), products, which is {relation, name}, and is_dry_run.",
            "settings": "The settings of the source.",
            "stored_rules": "The rules that will be applied to the source, if any.",
        },
        "state": {
            "columns": "All columns of the source.",
            "roles": "The columns by their use, as named_columns gives them.",
            "filtered": "The result of filter_stage.",
            "shaped": "The result of the shape's stage.",
            "reading": "What was read.",
        },
    }) }}
{% endmacro %}


{# Tuning comes last: if a step after it failed, nobody would learn what there is to undo. #}
{% macro describe_source(stage) %}
    {{ return(assoc.continue_with(assoc.match_columns,
        assoc.describe_steps(stage, stage.source.relation) + assoc.opening_steps(stage)
    )) }}
{% endmacro %}


{# A sample shows what shape the source has, where that is in doubt. #}
{% macro match_columns(stage, answers) %}
    {% do assoc.note_session(stage, answers) %}
    {% set columns, words = [], (stage.settings.get("missing") or []) | select | list %}
    {% for column in assoc.described_columns(answers.columns) %}
        {% do columns.append(assoc.with_missing_words(column, words)) %}
    {% endfor %}
    {% set settings = assoc.without_absent_quantity(stage.settings, columns) %}
    {% set joined = assoc.with_joined_columns(stage.source.relation, columns, settings) %}
    {% do stage.update({
        "source": dict(stage.source, relation=joined.relation),
        "columns": joined.columns,
        "settings": settings,
    }) %}
    {% if assoc.columns_problem(stage.columns, settings)
        or settings.shape in ("rows", "onehot", "table") %}
        {{ return(assoc.continue_with(assoc.check_shape, [
            assoc.read_step("sample", assoc.sample_rows(joined.relation, stage.columns))
        ])) }}
    {% endif %}
    {{ return(assoc.fill_source(stage)) }}
{% endmacro %}


{# Carts need not have the quantities that the orders behind stored rules had. #}
{% macro without_absent_quantity(settings, columns) %}
    {% set is_absent = "quantity" in settings.get("adopted", [])
        and not assoc.columns_named(columns, settings.quantity) %}
    {{ return(dict(settings, quantity=none) if is_absent else settings) }}
{% endmacro %}


{% macro check_shape(stage, answers) %}
    {% set shape = stage.settings.shape %}
    {% set likely = assoc.likely_shape(stage.columns, answers.sample) %}
    {% set problem = assoc.columns_problem(stage.columns, stage.settings) %}
    {% set hint = " The source looks like `shape` " ~ likely ~ "."
        if likely not in (none, shape) else "" %}
    {# A table of categories may well have flags, or gaps at the end of its rows. #}
    {% set is_plain = likely in ("lines", "list") or (likely, shape) == ("onehot", "rows") %}
    {% if problem %}
        {{ return(assoc.refuse(problem ~ hint)) }}
    {% elif hint and is_plain and not stage.settings.columns %}
        {{ return(assoc.refuse(
            "The source is not `shape` " ~ shape ~ "." ~ hint
            ~ " If not, name the `columns` to read."
        )) }}
    {% endif %}
    {{ return(assoc.fill_source(stage)) }}
{% endmacro %}


{# A filter or a segment on a column that needs filling would lose lines, so look for one first. #}
{% macro fill_source(stage) %}
    {% set settings = stage.settings %}
    {% if (settings.get("fill_down") or []) | select | list %}
        {% set filled = assoc.filled_down(stage) %}
        {% if "problem" in filled %}
            {{ return(assoc.refuse(filled.problem)) }}
        {% endif %}
        {% do stage.update({"source": dict(stage.source, relation=filled.relation, costly=true)}) %}
        {{ return(assoc.continue_with(assoc.filter_source, filled.steps)) }}
    {% elif assoc.may_need_filling(settings) and (settings.where or settings.by) %}
        {{ return(assoc.continue_with(assoc.filter_source, [assoc.fill_sample_step(stage)])) }}
    {% endif %}
    {{ return(assoc.filter_source(stage)) }}
{% endmacro %}


{% macro may_need_filling(settings) %}
    {{ return(settings.shape == "lines" and settings.basket and not settings.get("fill_down")) }}
{% endmacro %}


{% macro fill_sample_step(stage) %}
    {{ return(assoc.read_step(
        "first_lines", assoc.fill_sample(stage.source.relation, stage.columns, stage.settings)
    )) }}
{% endmacro %}


{% macro filter_source(stage, answers={}) %}
    {% set problem = assoc.fill_problem(stage.columns, stage.settings, answers) %}
    {% if problem %}
        {{ return(assoc.refuse(problem)) }}
    {% endif %}
    {% set roles = assoc.named_columns(stage.columns, stage.settings) %}
    {% set by = roles.segment_columns | map(attribute="name") | list or none %}
    {% do stage.update({"roles": roles, "settings": dict(stage.settings, by=by)}) %}
    {{ return(assoc.call_stage(assoc.filter_stage, {
        "source": stage.source, "settings": stage.settings, "columns": stage.columns, "roles": roles
    }, assoc.read_shape)) }}
{% endmacro %}


{% macro read_shape(stage, filtered) %}
    {% do stage.update({"filtered": filtered}) %}
    {{ return(assoc.call_stage(assoc.stage_of_shape(stage.settings), {
        "source": stage.source, "settings": stage.settings, "roles": stage.roles,
        "rows": filtered.rows,
    }, assoc.explain_keyless_rows)) }}
{% endmacro %}


{% macro explain_keyless_rows(stage, shaped) %}
    {% do stage.update({"shaped": shaped}) %}
    {% if shaped.totals.rows_without_basket > 1 and assoc.may_need_filling(stage.settings) %}
        {{ return(assoc.continue_with(assoc.check_totals, [assoc.fill_sample_step(stage)])) }}
    {% endif %}
    {{ return(assoc.check_totals(stage, {})) }}
{% endmacro %}


{% macro check_totals(stage, answers) %}
    {% set source, settings, shaped = stage.source, stage.settings, stage.shaped %}
    {% set totals = shaped.totals %}
    {% set problem = assoc.fill_problem(stage.columns, settings, answers) %}
    {% if problem %}
        {{ return(assoc.refuse(problem)) }}
    {% elif source.get("is_dry_run") %}
        {% do shaped.update({"lines": assoc.dry_lines(shaped.lines)}) %}
    {% elif not totals.rows_kept %}
        {{ return(assoc.refuse(
            "No row of " ~ source.name ~ " meets `where`." if stage.filtered.row_count
            else "The source " ~ source.name ~ " has no rows.", "no_rows"
        )) }}
    {% elif not totals.line_count %}
        {{ return(assoc.refuse(
            "None of the " ~ assoc.thousands(totals.rows_kept) ~ " rows of " ~ source.name
            ~ (" has a customer, a time and an item; check those columns."
                if settings.get("time") and not settings.basket
                else " has both a basket and an item; check `basket` and `item`.")
        )) }}
    {% endif %}
    {% set steps = assoc.in_source_order(assoc.create_steps(stage, "bad_data", assoc.removed_rows(
        stage.filtered.rows, shaped.roles, shaped.lacks_items, settings
    ))) if assoc.keeps_bad_data(settings) else [] %}
    {% do stage.update({"reading": dict(
        shaped,
        name=source.name,
        file_options=source.get("file_options", {}),
        rows_read=stage.filtered.row_count or totals.rows_kept,
        bad_data=assoc.bad_data_of(assoc.work_table(stage, "bad_data"), stage.columns)
            if steps else none,
    )}) %}
    {{ return(assoc.call_stage(assoc.respelling_stage, {
        "lines": stage.reading.pop("lines"), "item_type": shaped.item_type, "settings": settings,
        "stored_rules": stage.stored_rules,
    }, assoc.read_money, steps + assoc.resize_steps(stage, totals.line_count))) }}
{% endmacro %}


{# A dry run has no rows, and asks only for the columns of its tables. So no stage may refuse it for
   what its rows lack, and its counts are 1, by which one can divide. #}
{% macro dry_lines(lines) %}
    {{ return(dict(lines, is_dry_run=true, basket_count=1, line_count=1, item_count=1)) }}
{% endmacro %}


{% macro read_money(stage, respelled) %}
    {% do stage.reading.update({"is_respelled": respelled.is_respelled}) %}
    {% if not stage.roles.value_column %}
        {{ return(assoc.finish_source(stage, respelled.lines)) }}
    {% endif %}
    {{ return(assoc.call_stage(assoc.money_stage, {
        "lines": respelled.lines, "column": stage.roles.value_column, "settings": stage.settings
    }, assoc.finish_source)) }}
{% endmacro %}


{% macro finish_source(stage, lines) %}
    {{ return(assoc.finish_with(
        {"lines": lines, "settings": stage.settings, "reading": stage.reading}
    )) }}
{% endmacro %}
