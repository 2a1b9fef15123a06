{# Results as lasting tables of a schema. dbt does this in its own way, for its own models.
   A host calls the stages here one by one, since it alone can put them in a transaction. #}

{% macro publication_stage(start) %}
    {{ return({
        "start": start,
        "arguments": {
            "schema": "The schema, as SQL.",
            "location": "Its name in messages.",
            "prefix": "What the names of the tables start with.",
            "tables": "The relation that has each table's rows, by its name less the prefix.",
            "overwrite": "Whether earlier results may be replaced.",
            "stem": "What the names of this publication's work tables start with.",
            "now": "The time in seconds since 1970.",
        },
    }) }}
{% endmacro %}


{# The comment by which a later run knows a table as ours. #}
{% macro our_mark() %}
    {{ return("Written by assoc") }}
{% endmacro %}


{# The tables that only some runs write. Left beside newer results, they would pass for theirs. #}
{% macro optional_tables(tables) %}
    {{ return(
        [
            "bad_data", "standard_itemsets", "size_classes", "findings", "items", "too_rare",
            "item_ancestors",
        ] if "summary" in tables else []
    ) }}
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


{# Go on to a phase that finds the tables of a schema in answers.tables. #}
{% macro with_listed_tables(schema, phase, steps=[]) %}
    {{ return(assoc.continue_with(
        phase, steps + [assoc.read_step("tables", assoc.list_tables(schema))]
    )) }}
{% endmacro %}


{# Refuse if other tables are in the way.
   Result: the names, less the prefix, of the earlier run's tables. #}
{% macro publication_check_stage() %}
    {{ return(assoc.publication_stage(assoc.check_publication)) }}
{% endmacro %}


{% macro check_publication(stage) %}
    {{ return(assoc.with_listed_tables(stage.schema, assoc.find_earlier_tables)) }}
{% endmacro %}


{% macro find_earlier_tables(stage, answers) %}
    {% set comments = assoc.table_comments(answers.tables) %}
    {% set ours, owners = [], assoc.table_owners(comments) %}
    {% set own = {"kind": assoc.result_kind(stage.tables), "prefix": stage.prefix} %}
    {% if assoc.is_being_swapped(stage, comments) %}
        {{ return(assoc.refuse(assoc.swap_under_way_message(stage.location))) }}
    {% endif %}
    {% for name in (stage.tables | list + assoc.optional_tables(stage.tables))
        | unique if stage.prefix ~ name in comments %}
        {% set table = stage.prefix ~ name %}
        {% if comments[table] == assoc.our_mark() and owners.get(table, own) == own %}
            {% do ours.append(name) %}
        {% elif name in stage.tables %}
            {{ return(assoc.refuse(
                assoc.other_results_message(stage.location, table, owners[table].kind)
                if table in owners else
                stage.location ~ " has a table " ~ table ~ " that is not from assoc; write"
                ~ " the results elsewhere."
            )) }}
        {% endif %}
    {% endfor %}
    {% if ours and not stage.overwrite %}
        {{ return(assoc.refuse(
            stage.location ~ " already holds results; give `overwrite` to replace them, or"
            ~ " write them elsewhere."
        )) }}
    {% endif %}
    {{ return(assoc.finish_with(ours)) }}
{% endmacro %}


{# Copy the rows into the schema, under the names of work tables. Result: none. #}
{% macro publication_copy_stage() %}
    {{ return(assoc.publication_stage(assoc.copy_publication)) }}
{% endmacro %}


{% macro copy_publication(stage) %}
    {% set steps = [] %}
    {% for name, relation in stage.tables.items() %}
        {% do steps.extend(assoc.statement_steps(assoc.create_table(
            stage.schema ~ "." ~ stage.stem ~ "new_" ~ name,
            "select * from " ~ relation ~ " as result",
            assoc.our_mark(),
        ))) %}
    {% endfor %}
    {{ return(assoc.finish_with(none, steps)) }}
{% endmacro %}


{# Give the staged tables their names. The host makes this one transaction where it can. Where it
   cannot, the plan (see swap_plans.sql) lets the swap be undone. Each run saves its plan before it
   looks for others, so two never both go ahead. Result: none. #}
{% macro publication_swap_stage() %}
    {{ return(assoc.publication_stage(assoc.swap_publication)) }}
{% endmacro %}


{% macro swap_publication(stage) %}
    {% set steps = assoc.lock_steps(stage.schema) + assoc.save_plan_steps(stage) %}
    {{ return(assoc.call_stage(
        assoc.publication_check_stage, assoc.fields_of(stage), assoc.rename_publication, steps
    )) }}
{% endmacro %}


{% macro rename_publication(stage, earlier) %}
    {% set schema, prefix = stage.schema, stage.prefix %}
    {% set grants, renames, spent = [], [], [] %}
    {% for name in earlier %}
        {% set aside = stage.stem ~ "old_" ~ name %}
        {% do renames.append(assoc.rename_table(schema, prefix ~ name, aside)) %}
        {% do spent.append(aside) %}
    {% endfor %}
    {% for name in stage.tables %}
        {% set staged = stage.stem ~ "new_" ~ name %}
        {% if name in earlier %}
            {% do grants.extend(
                assoc.copy_table_grants(schema ~ "." ~ prefix ~ name, schema ~ "." ~ staged)
            ) %}
        {% endif %}
        {% do renames.append(assoc.rename_table(schema, staged, prefix ~ name)) %}
    {% endfor %}
    {% set drops = assoc.drop_statements(schema, spent + [stage.stem ~ "plan"]) %}
    {{ return(assoc.finish_with(none, assoc.statement_steps(grants + renames + drops))) }}
{% endmacro %}


{% macro drop_statements(schema, names) %}
    {% set drops = [] %}
    {% for name in names %}
        {% do drops.append("drop table if exists " ~ schema ~ "." ~ name) %}
    {% endfor %}
    {{ return(drops) }}
{% endmacro %}
