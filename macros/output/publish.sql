{# Results as lasting tables of a schema. dbt does this in its own way, for its own models.
   run.publication is {schema, location (its name in messages), overwrite, prefix, tables}, where
   tables maps each table's name, less the prefix, to the relation that has its rows. #}

{# The comment by which a later run knows a table as ours. #}
{% macro our_mark() %}
    {{ return("Written by assoc") }}
{% endmacro %}


{# The tables that only some runs write. Left beside newer results, they would pass for theirs. #}
{% macro optional_tables(tables) %}
    {{ return(["bad_data", "standard_itemsets"] if "summary" in tables else []) }}
{% endmacro %}


{# Refuse if the tables are in the way.
   Result: the names, less the prefix, of the earlier run's tables. #}
{% macro check_publication(run, answers) %}
    {% set publication = run.publication %}
    {% if "tables" not in answers %}
        {{ return(assoc.continue_with(assoc.check_publication, [
            assoc.read_step("tables", assoc.list_tables(publication.schema))
        ])) }}
    {% endif %}

    {% set ours = [] %}
    {% set names = (publication.tables | list + assoc.optional_tables(publication.tables))
        | unique | list %}
    {% for row in answers.tables %}
        {% set table = assoc.listed_table(row) %}
        {% for name in names if publication.prefix ~ name == table.table_name | lower %}
            {% if table.table_comment == assoc.our_mark() %}
                {% do ours.append(name) %}
            {% elif name in publication.tables %}
                {{ return(assoc.refuse(
                    publication.location ~ " has a table " ~ table.table_name ~ " that is not from"
                    ~ " assoc; write the results elsewhere."
                )) }}
            {% endif %}
        {% endfor %}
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
    {% set schema, steps = run.publication.schema, [] %}
    {% for relation in run.publication.tables.values() %}
        {% set staged = schema ~ "." ~ assoc.work_name(run, "new_" ~ loop.index) %}
        {% do run.lasting_tables.append(staged) %}
        {% do steps.extend(assoc.statement_steps(
            assoc.create_table(staged, "select * from " ~ relation ~ " as result", assoc.our_mark())
        )) %}
    {% endfor %}
    {{ return(assoc.finish_with(run, none, steps)) }}
{% endmacro %}


{# Give the staged tables their names. The host makes this one transaction where it can. Where it
   cannot, the earlier tables are only set aside until all new ones are in. Result: none. #}
{% macro swap_publication(run, answers) %}
    {% set lock = assoc.lock_steps(run.publication.schema) %}
    {{ return(assoc.call_phase(run, assoc.check_publication, assoc.rename_publication, lock)) }}
{% endmacro %}


{% macro rename_publication(run, answers) %}
    {% set schema, prefix = run.publication.schema, run.publication.prefix %}
    {% set renames, drops = [], [] %}
    {% for name in run.result %}
        {% set aside = assoc.work_name(run, "old_" ~ name) %}
        {% do renames.append(assoc.rename_table(schema, prefix ~ name, aside)) %}
        {% do drops.append("drop table " ~ schema ~ "." ~ aside) %}
    {% endfor %}
    {% for name in run.publication.tables %}
        {% set staged = assoc.work_name(run, "new_" ~ loop.index) %}
        {% do renames.append(assoc.rename_table(schema, staged, prefix ~ name)) %}
    {% endfor %}
    {{ return(assoc.finish_with(run, none, assoc.statement_steps(renames + drops))) }}
{% endmacro %}
