{# Undoing a swap on an engine that cannot roll it back.

   A run's tables share a stem, assoc_work_<token>_. It stages <stem>new_<name>, saves its plan as
   the comment of <stem>plan, sets earlier tables aside as <stem>old_<name>, and renames the staged
   ones in the plan's order. While the last of them is staged, the swap is unfinished. #}

{% macro save_plan_steps(stage) %}
    {% set names = stage.tables | join(" ") %}
    {{ return(assoc.statement_steps(assoc.create_table(
        stage.schema ~ "." ~ stage.stem ~ "plan",
        "select 1 as placeholder",
        [stage.now | int, stage.prefix, names] | join("/"),
    ))) }}
{% endmacro %}


{# Input:  the comment of each table of a schema, by its name.
   Output: a list of {table, stem, time, prefix, names, is_unfinished}. #}
{% macro swap_plans(comments) %}
    {% set plans = [] %}
    {% for table, comment in comments.items() if table[28:] == "plan"
        and assoc.start_of_run(table) is not none and (comment or "").split("/") | length == 3 %}
        {% set time, prefix, names = comment.split("/") %}
        {% do plans.append({
            "table": table, "stem": table[:28], "time": time | int, "prefix": prefix,
            "names": names.split(" "),
            "is_unfinished": table[:28] ~ "new_" ~ names.split(" ")[-1] in comments,
        }) %}
    {% endfor %}
    {{ return(plans) }}
{% endmacro %}


{# Whether another run has an unfinished swap of a table that this run would write. #}
{% macro is_being_swapped(stage, comments) %}
    {% for plan in assoc.swap_plans(comments)
        if plan.is_unfinished and plan.stem != stage.stem %}
        {% for name in stage.tables %}
            {% for theirs in plan.names if plan.prefix ~ theirs == stage.prefix ~ name %}
                {{ return(true) }}
            {% endfor %}
        {% endfor %}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}


{% macro swap_under_way_message(location) %}
    {{ return(
        "Another run is replacing the results in " ~ location ~ ", or was killed while it did; try"
        ~ " again, at the latest in an hour, or run clean with `older_than_hours` 0 if no run is"
        ~ " going."
    ) }}
{% endmacro %}


{# The statements that undo a run's swap if it is unfinished, and drop what it staged or set aside.
   They can be cut short and planned again: the staged tables, which tell how far the swap came,
   outlast the plan. #}
{% macro settling_statements(schema, stem, comments) %}
    {% set statements, staged, aside = [], [], [] %}
    {% for table in comments if table.startswith(stem) %}
        {% do staged.extend([table] if table.startswith(stem ~ "new_") else []) %}
        {% do aside.extend([table] if table.startswith(stem ~ "old_") else []) %}
    {% endfor %}
    {% for plan in assoc.swap_plans(comments) if plan.stem == stem %}
        {% for name in plan.names if plan.is_unfinished and stem ~ "new_" ~ name not in comments
            and comments.get(plan.prefix ~ name) == assoc.our_mark() %}
            {% set table = stem ~ "new_" ~ name %}
            {% do statements.append(assoc.rename_table(schema, plan.prefix ~ name, table)) %}
            {% do staged.append(table) %}
        {% endfor %}
        {% for table in aside %}
            {% do statements.extend(
                [assoc.rename_table(schema, table, plan.prefix ~ table[32:])]
                if plan.is_unfinished else assoc.drop_statements(schema, [table])
            ) %}
        {% endfor %}
    {% endfor %}
    {% set plan_table = [stem ~ "plan"] if stem ~ "plan" in comments else [] %}
    {{ return(statements + assoc.drop_statements(schema, plan_table + staged)) }}
{% endmacro %}


{# Settle this run's own publication. Result: none. #}
{% macro publication_settling_stage() %}
    {{ return(assoc.publication_stage(assoc.settle_publication)) }}
{% endmacro %}


{% macro settle_publication(stage) %}
    {{ return(assoc.with_listed_tables(stage.schema, assoc.settle_own_tables)) }}
{% endmacro %}


{% macro settle_own_tables(stage, answers) %}
    {{ return(assoc.finish_with(none, assoc.statement_steps(assoc.settling_statements(
        stage.schema, stage.stem, assoc.table_comments(answers.tables)
    )))) }}
{% endmacro %}


{# Settle the publications of killed runs. Nothing tells whether a run lives, so one is taken for
   dead an hour after it began to swap, or a day after it began to stage. Result: none. #}
{% macro killed_publications_stage() %}
    {{ return(assoc.publication_stage(assoc.settle_killed_publications)) }}
{% endmacro %}


{% macro settle_killed_publications(stage) %}
    {{ return(assoc.with_listed_tables(stage.schema, assoc.settle_old_tables)) }}
{% endmacro %}


{% macro settle_old_tables(stage, answers) %}
    {% set comments, deadlines, statements = assoc.table_comments(answers.tables), {}, [] %}
    {% for table in comments if assoc.start_of_run(table) is not none %}
        {% do deadlines.update({table[:28]: assoc.start_of_run(table) + 24 * 3600}) %}
    {% endfor %}
    {% for plan in assoc.swap_plans(comments) %}
        {% do deadlines.update({plan.stem: plan.time + 3600}) %}
    {% endfor %}
    {% for stem, deadline in deadlines.items() if deadline < stage.now %}
        {% do statements.extend(
            assoc.settling_statements(stage.schema, stem, comments)
        ) %}
    {% endfor %}
    {{ return(assoc.finish_with(none, assoc.statement_steps(statements))) }}
{% endmacro %}
