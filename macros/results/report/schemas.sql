{# Where results may lie in a DuckDB file. dbt may have put its models in any schema.
   Input:  the file's catalog as a quoted name.
   Output: schema_name, and table_names in lower case.
   Grain:  one row per schema that has tables. #}
{% macro report_schemas(catalog) %}
select table_schema as schema_name, list(lower(table_name)) as table_names
from information_schema.tables
where '"' || replace(table_catalog, '"', '""') || '"' = {{ assoc.quote_text(catalog) }}
group by table_schema
order by schema_name
{% endmacro %}
