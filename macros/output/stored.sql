{# Find results that lie in a schema: ours, or those of dbt's packaged models. run.stored is
   {schema, name}. Result: a mapping of table names to relations. #}
{% macro find_stored(run, answers) %}
    {% set schema, name = run.stored.schema, run.stored.name %}
    {% if not answers %}
        {{ return(assoc.continue_with(assoc.find_stored, [
            assoc.read_step("tables", assoc.list_tables(schema))
        ])) }}
    {% endif %}

    {% set names = [] %}
    {% for row in answers.tables %}
        {% do names.append(assoc.listed_table(row).table_name | lower) %}
    {% endfor %}
    {% for prefix in ([name | lower ~ "_"] if name else ["", "assoc_"])
        if prefix ~ "summary" in names and prefix ~ "itemsets" in names %}
        {% set found = {} %}
        {% for table in ["rules", "itemsets", "summary"] + assoc.optional_tables()
            if prefix ~ table in names %}
            {% do found.update({table: schema ~ "." ~ prefix ~ table}) %}
        {% endfor %}
        {{ return(assoc.finish_with(run, found)) }}
    {% endfor %}
    {{ return(assoc.refuse(
        "The schema " ~ schema ~ " holds no results; check it, and `stored_name`."
    )) }}
{% endmacro %}
