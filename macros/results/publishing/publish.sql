{# Results as lasting tables of a schema. dbt does this in its own way, for its own models.
   run.publication is {schema, location (its name in messages), overwrite, prefix, tables}, where
   tables maps each table's name, less the prefix, to the relation that has its rows. run.now is
   the time in seconds since 1970. #}

{# The comment by which a later run knows a table as ours. #}
{% macro our_mark() %}
    {{ return("Written by assoc") }}
{% endmacro %}


{# The tables that only some runs write. Left beside newer results, they would pass for theirs. #}
{% macro optional_tables(tables) %}
    {{ return(["bad_data", "standard_itemsets"] if "summary" in tables else []) }}
{% endmacro %}


{# Input: the rows of list_tables. Output: each table's comment, by its name in lower case. #}
{% macro table_comments(rows) %}
    {% set comments = {} %}
    {% for row in rows %}
        {% set table = assoc.listed_table(row) %}
        {% do comments.update({table.table_name | lower: table.table_comment}) %}
    {% endfor %}
    {{ return(comments) }}
{% endmacro %}


{# Go on to a phase that finds the tables of the publication's schema in answers.tables. #}
{% macro with_listed_tables(run, phase, steps=[]) %}
    {{ return(assoc.continue_with(phase, steps + [
        assoc.read_step("tables", assoc.list_tables(run.publication.schema))
    ])) }}
{% endmacro %}


{# Refuse if other tables are in the way.
   Result: the names, less the prefix, of the earlier run's tables. #}
{% macro check_publication(run, answers) %}
    {{ return(assoc.with_listed_tables(run, assoc.find_earlier_tables)) }}
{% endmacro %}


{% macro find_earlier_tables(run, answers) %}
    {% set publication, comments = run.publication, assoc.table_comments(answers.tables) %}
    {% set ours, owners = [], assoc.table_owners(comments) %}
    {% set own = {"kind": assoc.result_kind(publication.tables), "prefix": publication.prefix} %}
    {% if assoc.is_being_swapped(run, comments) %}
        {{ return(assoc.refuse(assoc.swap_under_way_message(publication.location))) }}
    {% endif %}
    {% for name in (publication.tables | list + assoc.optional_tables(publication.tables))
        | unique if publication.prefix ~ name in comments %}
        {% set table = publication.prefix ~ name %}
        {% if comments[table] == assoc.our_mark() and owners.get(table, own) == own %}
            {% do ours.append(name) %}
        {% elif name in publication.tables %}
            {{ return(assoc.refuse(
                assoc.other_results_message(publication.location, table, owners[table].kind)
                if table in owners else
                publication.location ~ " has a table " ~ table ~ " that is not from assoc; write"
                ~ " the results elsewhere."
            )) }}
        {% endif %}
    {% endfor %}
    {% if ours and not publication.overwrite %}
        {{ return(assoc.refuse(
            publication.location ~ " already holds results; give `overwrite` to replace them, or"
            ~ " write them elsewhere."
        )) }}
    {% endif %}
    {{ return(assoc.finish_with(run, ours)) }}
{% endmacro %}


{# Copy the rows into the schema, under the names of work tables. Result: none. #}
{% macro stage_publication(run, answers) %}
    {% set steps = [] %}
    {% for name, relation in run.publication.tables.items() %}
        {% do steps.extend(assoc.statement_steps(assoc.create_table(
            run.publication.schema ~ "." ~ assoc.work_name(run, "new_" ~ name),
            "select * from " ~ relation ~ " as result",
            assoc.our_mark(),
        ))) %}
    {% endfor %}
    {{ return(assoc.finish_with(run, none, steps)) }}
{% endmacro %}


{# Give the staged tables their names. The host makes this one transaction where it can. Where it
   cannot, the plan (see swap_plans.sql) lets the swap be undone. Each run saves its plan before it
   looks for others, so two never both go ahead. Result: none. #}
{% macro swap_publication(run, answers) %}
    {% set steps = assoc.lock_steps(run.publication.schema) + assoc.save_plan_steps(run) %}
    {{ return(assoc.call_phase(run, assoc.check_publication, assoc.rename_publication, steps)) }}
{% endmacro %}


{% macro rename_publication(run, answers) %}
    {% set schema, prefix = run.publication.schema, run.publication.prefix %}
    {% set grants, renames, spent = [], [], [] %}
    {% for name in run.result %}
        {% set aside = assoc.work_name(run, "old_" ~ name) %}
        {% do renames.append(assoc.rename_table(schema, prefix ~ name, aside)) %}
        {% do spent.append(aside) %}
    {% endfor %}
    {% for name in run.publication.tables %}
        {% set staged = assoc.work_name(run, "new_" ~ name) %}
        {% if name in run.result %}
            {% do grants.extend(
                assoc.copy_table_grants(schema ~ "." ~ prefix ~ name, schema ~ "." ~ staged)
            ) %}
        {% endif %}
        {% do renames.append(assoc.rename_table(schema, staged, prefix ~ name)) %}
    {% endfor %}
    {% set drops = assoc.drop_statements(schema, spent + [assoc.work_name(run, "plan")]) %}
    {{ return(assoc.finish_with(run, none, assoc.statement_steps(grants + renames + drops))) }}
{% endmacro %}


{% macro drop_statements(schema, names) %}
    {% set drops = [] %}
    {% for name in names %}
        {% do drops.append("drop table if exists " ~ schema ~ "." ~ name) %}
    {% endfor %}
    {{ return(drops) }}
{% endmacro %}
