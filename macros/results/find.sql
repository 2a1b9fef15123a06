{# The kinds of results that are read back, each by its summary's name, with its tables. A place
   holds results of a kind if it has the first of those and the summary, since a user's own table
   may well be called outliers or sequences. #}
{% macro stored_kinds() %}
    {{ return({
        "summary": ["itemsets", "rules"] + assoc.optional_tables(["summary"]),
        "outlier_summary": ["outliers", "exceptions"],
        "sequence_summary": ["sequences", "sequence_rules"],
    }) }}
{% endmacro %}


{# Pick results from a schema's tables: those with this name, or else ours without one, or else
   those of dbt's packaged models. In dbt, a model's run record does for a summary of outliers or
   sequences.
   Output: a mapping of our names for the tables to those in the schema. #}
{% macro stored_names(names, name, kinds) %}
    {% set found = {} %}
    {% for kind, tables in assoc.stored_kinds().items() if kind in kinds %}
        {% for prefix in ([name | lower ~ "_"] if name else ["", "assoc_"])
            if prefix ~ tables[0] in names and tables[0] not in found
            and (prefix ~ kind in names
                or (kind == "sequence_summary" and prefix ~ "sequences__run" in names)) %}
            {% for table in tables + [kind] if prefix ~ table in names %}
                {% do found.update({table: prefix ~ table}) %}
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


{# Find results that lie in a schema. run.stored is {schema, name, kinds}.
   Result: a mapping of table names to relations. #}
{% macro find_stored(run, answers) %}
    {% set schema = run.stored.schema %}
    {% if not answers %}
        {{ return(assoc.continue_with(assoc.find_stored, [
            assoc.read_step("tables", assoc.list_tables(schema))
        ])) }}
    {% endif %}

    {% set names, found = [], {} %}
    {% for row in answers.tables %}
        {% do names.append(assoc.listed_table(row).table_name | lower) %}
    {% endfor %}
    {% for ours, theirs in assoc.stored_names(names, run.stored.name, run.stored.kinds).items() %}
        {% do found.update({ours: schema ~ "." ~ theirs}) %}
    {% endfor %}
    {{ return(assoc.finish_with(run, found) if found else assoc.refuse(
        "The schema " ~ schema ~ " holds no results; check it, and `stored_name`."
    )) }}
{% endmacro %}
