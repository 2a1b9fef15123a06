{# The kinds of results that are read back, each by its summary's name, with its tables. A place
   holds results of a kind if it has the first of those and the summary, since a user's own table
   may well be called outliers or sequences. #}
{% macro stored_kinds() %}
    {% set kinds = {} %}
    {% for kind, telling, others in assoc.result_kinds()
        if kind in ("mine", "outliers", "sequences", "substitutes", "compare") %}
        {% for summary in others if summary.endswith("summary") %}
            {# The tables of items are made again from the itemsets, not read. #}
            {% set unread = [summary, "itemset_items", "items"] %}
            {% do kinds.update({summary: (telling + others) | reject("in", unread) | list}) %}
        {% endfor %}
    {% endfor %}
    {{ return(kinds) }}
{% endmacro %}


{# Pick results from a schema's tables: those with this name, or else ours without one, or else
   those of dbt's packaged models. In dbt, a model's run record does for a summary of outliers or
   sequences.
   Output: a mapping of our names for the tables to those in the schema. #}
{% macro stored_names(names, name, kinds) %}
    {% set found = {} %}
    {% for kind, tables in assoc.stored_kinds().items() if kind in kinds %}
        {% for prefix in ([name | lower ~ "_"] if name else ["", "assoc_"])
            if prefix ~ tables[0] in names
            and (prefix ~ kind in names
                or (kind == "sequence_summary" and prefix ~ "sequences__run" in names)) %}
            {% set is_found = tables[0] in found %}
            {% for table in tables + [kind] if prefix ~ table in names and not is_found %}
                {% do found.update({table: prefix ~ table}) %}
            {% endfor %}
            {% for side in ("size_classes", "item_ancestors")
                if kind == "summary" and prefix ~ "itemsets__" ~ side in names %}
                {% do found.update({side: prefix ~ "itemsets__" ~ side}) %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
    {% if "outlier_summary" in kinds and "outliers" not in found %}
        {% do found.update(assoc.outliers_model_names(names, name)) %}
    {% endif %}
    {{ return(found) }}
{% endmacro %}


{# The same for a dbt model that calls assoc.outliers, which its side tables give away: the only
   one, or else the one with this name. #}
{% macro outliers_model_names(names, name) %}
    {% set models = [] %}
    {% for model in names if model.isidentifier()
        and model ~ "__exceptions" in names and model ~ "__run" in names
        and (not name or model in (name | lower, name | lower ~ "_outliers")) %}
        {% do models.append(model) %}
    {% endfor %}
    {{ return({} if models | length != 1 else {
        "outliers": models[0],
        "exceptions": models[0] ~ "__exceptions",
        "outlier_summary": models[0] ~ "__run",
    }) }}
{% endmacro %}


{# Find results that lie in a schema. Result: a mapping of table names to relations. #}
{% macro find_stage() %}
    {{ return({
        "start": assoc.list_schema,
        "arguments": {
            "schema": "The schema, as SQL.",
            "name": "The name that the results were given, or none.",
            "kinds": "The kinds of results to look for, as stored_kinds names them.",
        },
    }) }}
{% endmacro %}


{% macro list_schema(stage) %}
    {{ return(assoc.with_listed_tables(stage.schema, assoc.pick_stored_tables)) }}
{% endmacro %}


{% macro pick_stored_tables(stage, answers) %}
    {% set names, found = assoc.table_comments(answers.tables) | list, {} %}
    {% for ours, theirs in assoc.stored_names(names, stage.name, stage.kinds).items() %}
        {% do found.update({ours: stage.schema ~ "." ~ theirs}) %}
    {% endfor %}
    {{ return(assoc.finish_with(found) if found else assoc.refuse(
        "The schema " ~ stage.schema ~ " holds no results; check it, and `stored_name`."
    )) }}
{% endmacro %}


{# Where results may lie in a DuckDB file. dbt may have put its models in any schema.
   Input:  the file's catalog as a quoted name.
   Output: schema_name, and table_names in lower case.
   Grain:  one row per schema that has tables. #}
{% macro tables_by_schema(catalog) %}
select table_schema as schema_name, list(lower(table_name)) as table_names
from information_schema.tables
where '"' || replace(table_catalog, '"', '""') || '"' = {{ assoc.quote_text(catalog) }}
group by table_schema
order by schema_name
{% endmacro %}
