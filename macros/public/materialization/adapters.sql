{# Where the adapters' own `table` materializations differ. #}

{# How a table takes the place of an earlier one (see staging.sql): "transaction", "replace" or
   "rename". The last is safe on any engine. #}
{% macro swap_method() %}
    {{ return(adapter.dispatch("swap_method", "assoc")()) }}
{% endmacro %}

{% macro default__swap_method() %} {{ return("rename") }} {% endmacro %}

{% macro duckdb__swap_method() %} {{ return("transaction") }} {% endmacro %}

{% macro postgres__swap_method() %} {{ return("transaction") }} {% endmacro %}

{# This adapter commits when it drops a relation. #}
{% macro redshift__swap_method() %} {{ return("rename") }} {% endmacro %}

{% macro snowflake__swap_method() %} {{ return("replace") }} {% endmacro %}

{% macro bigquery__swap_method() %} {{ return("replace") }} {% endmacro %}

{% macro databricks__swap_method() %}
    {% set is_delta = adapter.build_catalog_relation(config.model).file_format == "delta" %}
    {{ return("replace" if is_delta else "rename") }}
{% endmacro %}


{# Whether `create or replace` can replace what has a staged table's name now. #}
{% macro is_replaceable(table) %}
    {{ return(adapter.dispatch("is_replaceable", "assoc")(table)) }}
{% endmacro %}

{% macro default__is_replaceable(table) %}
    {{ return(table.existing.is_table) }}
{% endmacro %}

{% macro snowflake__is_replaceable(table) %}
    {% set target = table.target %}
    {% if table.is_model %}
        {% set catalog = adapter.build_catalog_relation(config.model) %}
        {% set target = target.incorporate(table_format=catalog.table_format) %}
    {% endif %}
    {{ return(not target.needs_to_drop(table.existing)) }}
{% endmacro %}

{% macro bigquery__is_replaceable(table) %}
    {% set partitions = config.get("partition_by") if table.is_model else none %}
    {% set clusters = config.get("cluster_by") if table.is_model else none %}
    {{ return(table.existing.is_table and adapter.is_replaceable(
        table.existing, adapter.parse_partition_by(partitions), clusters
    )) }}
{% endmacro %}

{% macro databricks__is_replaceable(table) %}
    {% set existing = adapter.get_relation(
        table.target.database, table.target.schema, table.target.identifier, needs_information=true
    ) %}
    {{ return(existing.is_table and existing.can_be_replaced) }}
{% endmacro %}


{# Apply Snowflake's query_tag config. Output: the earlier tag, for untag_queries. #}
{% macro tag_queries() %}
    {{ return(set_query_tag() if adapter.type() == "snowflake" else none) }}
{% endmacro %}


{% macro untag_queries(earlier_tag) %}
    {% if adapter.type() == "snowflake" %}
        {% do unset_query_tag(earlier_tag) %}
    {% endif %}
{% endmacro %}


{# A relation as the adapter's cache must have it. Snowflake lists unquoted names in upper case, and
   dbt refuses a later search that finds another spelling in the cache. #}
{% macro as_listed(relation) %}
    {% set path = {} %}
    {% for part in ("database", "schema", "identifier")
        if adapter.type() == "snowflake" and relation[part] and not relation.quote_policy[part] %}
        {% do path.update({part: relation[part] | upper}) %}
    {% endfor %}
    {{ return(relation.incorporate(path=path) if path else relation) }}
{% endmacro %}
