{# Results as lasting tables of a schema. dbt does this in its own way, for its own models.
   run.publication is {schema, location (its name in messages), overwrite, tables}, where tables
   maps each table's name to the relation that has its rows. #}

{# The comment by which a later run knows a table as ours. #}
{% macro our_mark() %}
    {{ return("Written by assoc") }}
{% endmacro %}


{# Refuse if the tables are in the way. Result: the names of those that would be replaced. #}
{% macro check_publication(run, answers) %}
    {% set publication = run.publication %}
    {% if "tables" not in answers %}
        {{ return(assoc.continue_with(assoc.check_publication, [
            assoc.read_step("tables", assoc.list_tables(publication.schema))
        ])) }}
    {% endif %}

    {% set ours = [] %}
    {% for row in answers.tables %}
        {% set table = assoc.listed_table(row) %}
        {% if table.table_name | lower in publication.tables %}
            {% if table.table_comment != assoc.our_mark() %}
                {{ return(assoc.refuse(
                    publication.location ~ " has a table " ~ table.table_name ~ " that is not from"
                    ~ " assoc; write the results elsewhere."
                )) }}
            {% endif %}
            {% do ours.append(table.table_name | lower) %}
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
    {% set schema, steps = run.publication.schema, [] %}
    {% for name, relation in run.publication.tables.items() %}
        {% set staged = schema ~ "." ~ assoc.work_name(run, "new_" ~ name) %}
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
    {% set schema, renames, drops = run.publication.schema, [], [] %}
    {% for name in run.publication.tables %}
        {% if name in run.result %}
            {% set aside = assoc.work_name(run, "old_" ~ name) %}
            {% do renames.append(assoc.rename_table(schema, name, aside)) %}
            {% do drops.append("drop table " ~ schema ~ "." ~ aside) %}
        {% endif %}
        {% set staged = assoc.work_name(run, "new_" ~ name) %}
        {% do renames.append(assoc.rename_table(schema, staged, name)) %}
    {% endfor %}
    {{ return(assoc.finish_with(run, none, assoc.statement_steps(renames + drops))) }}
{% endmacro %}
