{# Work tables: their names, and the steps that create and drop them. A name holds the number of the
   stage that made the table, so another stage can reach it only through a result. #}

{# A token holds the run's start, so that the leftovers of a killed run can be told by their age.
   Input: seconds since 1970, and random hexadecimal digits. #}
{% macro new_token(now, digits) %}
    {% set start = [] %}
    {% for place in range(7, -1, -1) %}
        {% do start.append("0123456789abcdef"[now | int // 16 ** place % 16]) %}
    {% endfor %}
    {{ return(start | join ~ digits[:8]) }}
{% endmacro %}


{# What the names of a run's tables start with. #}
{% macro work_stem(token) %}
    {{ return("assoc_work_" ~ token ~ "_") }}
{% endmacro %}


{# When the run that made a table began, or none if the name is not that of a work table. #}
{% macro start_of_run(table_name) %}
    {% set token = table_name[11:27] %}
    {% set is_ours = table_name.startswith("assoc_work_" ~ token ~ "_")
        and not token.strip("0123456789abcdef")
        and table_name.isascii() and table_name.isidentifier() %}
    {{ return(token[:8] | int(base=16) if is_ours else none) }}
{% endmacro %}


{% macro work_name(stage, name) %}
    {{ return(
        assoc.work_stem(stage.frame.run.workspace.token) ~ stage.frame.number ~ "_" ~ name
    ) }}
{% endmacro %}


{# The relation behind a name: its table, or the query of a passing table that is not stored. #}
{% macro work_table(stage, name) %}
    {% set schema = "" if assoc.has_temporary_tables()
        else stage.frame.run.workspace.schema ~ "." %}
    {{ return(stage.frame.queries.get(name) or schema ~ assoc.work_name(stage, name)) }}
{% endmacro %}


{# A spent table may still have the name. #}
{% macro create_steps(stage, name, select) %}
    {% set table, run = assoc.work_table(stage, name), stage.frame.run %}
    {% set drops = assoc.dropping_steps([table] if run.spent.pop(table, false) else []) %}
    {% do stage.frame.tables.append(table) %}
    {% do run.tables.append(table) %}
    {{ return(drops + assoc.statement_steps(assoc.create_work_table(table, select))) }}
{% endmacro %}


{# A work table that costs less to compute again than a slow statement and its drop do. It is stored
   only where statements are quick, so its query must be repeatable, and its readers must give it an
   alias. #}
{% macro passing_steps(stage, name, select) %}
    {% if assoc.has_quick_statements() %}
        {{ return(assoc.create_steps(stage, name, select)) }}
    {% endif %}
    {% do stage.frame.queries.update({name: "(" ~ select ~ ")"}) %}
    {{ return([]) }}
{% endmacro %}


{% macro drop_steps(stage, names) %}
    {% set tables = [] %}
    {% for name in names if not stage.frame.queries.pop(name, none) %}
        {% do tables.append(assoc.work_table(stage, name)) %}
    {% endfor %}
    {% do stage.frame.update({"tables": stage.frame.tables | reject("in", tables) | list}) %}
    {{ return(assoc.spending_steps(stage.frame.run, tables)) }}
{% endmacro %}


{# Drop the stage's work tables, but for those that are named anywhere in `needed`. #}
{% macro release_steps(stage, needed) %}
    {% set tables, text = stage.frame.tables, needed | string if stage.frame.tables else "" %}
    {% set kept = [] %}
    {% for table in tables if table.rpartition(".")[2] in text %}
        {% do kept.append(table) %}
    {% endfor %}
    {% do stage.frame.update({"tables": kept}) %}
    {{ return(assoc.spending_steps(stage.frame.run, tables | reject("in", kept) | list)) }}
{% endmacro %}


{# Drop tables that are no longer needed, now or at the end of the run. #}
{% macro spending_steps(run, tables) %}
    {% if assoc.has_quick_statements() %}
        {{ return(assoc.dropping_steps(tables)) }}
    {% endif %}
    {% for table in tables | select("in", run.tables) | list %}
        {% do run.spent.update({table: true}) %}
    {% endfor %}
    {{ return([]) }}
{% endmacro %}


{% macro dropping_steps(tables) %}
    {{ return(assoc.statement_steps(assoc.drop_tables(tables)) if tables else []) }}
{% endmacro %}


{# Steps that answer "columns" with a row per column of a relation, in order. A row's first two
   values are the column's name and type. #}
{% macro describe_steps(stage, relation) %}
    {% if assoc.describe_relation(relation) %}
        {{ return([assoc.read_step("columns", assoc.describe_relation(relation))]) }}
    {% endif %}
    {% set shape = "select * from " ~ relation ~ " as source_rows where 1 = 0" %}
    {{ return(
        assoc.create_steps(stage, "shape", shape)
        + [assoc.read_step("columns", assoc.describe_table(
            assoc.work_table(stage, "shape"), stage.frame.run.workspace.schema,
            assoc.work_name(stage, "shape")
        ))]
        + assoc.drop_steps(stage, ["shape"])
    ) }}
{% endmacro %}
