{# Where results lie in a DuckDB file. dbt may have put its models in any schema.
   Input:  the file's catalog as a quoted name, and the results' name or none.
   Output: schema_name.
   Grain:  one row per schema with a table that results of that name have. #}
{% macro report_schemas(catalog, name) %}
select distinct table_schema as schema_name
from information_schema.tables
where '"' || replace(table_catalog, '"', '""') || '"' = {{ assoc.quote_text(catalog) }}
    and lower(table_name) in (
        {% for prefix in ([name | lower ~ "_"] if name else ["", "assoc_"]) %}
        {% for tables in assoc.stored_kinds().values() %}
        {{ assoc.quote_text(prefix ~ tables[0]) }}{{ "," if not loop.last }}
        {% endfor %}{{ "," if not loop.last }}
        {% endfor %}
    )
order by schema_name
{% endmacro %}
