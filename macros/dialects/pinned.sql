{# The session settings that our SQL relies on, as {name: value}. A host that borrows a connection
   sets them for its own statements, and then restores what it found.

   The time zone and the search path are not among them. They say what the user's own views and
   names mean, and our SQL depends on neither. #}
{% macro pinned_settings() %}
    {{ return(adapter.dispatch("pinned_settings", "assoc")()) }}
{% endmacro %}

{% macro default__pinned_settings() %}
    {{ return({}) }}
{% endmacro %}


{# The values are spelt as duckdb_settings() gives them. #}
{% macro duckdb__pinned_settings() %}
    {{ return({
        "default_order": "ASCENDING",
        "default_null_order": "NULLS_LAST",
        "default_collation": "",
        "integer_division": "false",
        "ieee_floating_point_ops": "true",
        "preserve_identifier_case": "preserve_case",
        "disable_timestamptz_casts": "false",
        "errors_as_json": "false",
    }) }}
{% endmacro %}


{# Most decide how a value is spelt as text, which gives items their ids and carries every number
   to the client. A DateStyle of ISO alone keeps the order in which the session reads dates. #}
{% macro postgres__pinned_settings() %}
    {{ return({
        "extra_float_digits": "1",
        "DateStyle": "ISO",
        "IntervalStyle": "postgres",
        "bytea_output": "hex",
        "standard_conforming_strings": "on",
    }) }}
{% endmacro %}


{# Redshift lacks most of PostgreSQL's settings. #}
{% macro redshift__pinned_settings() %}
    {{ return({}) }}
{% endmacro %}


{# Inferring constraints changes no result, but takes a tenth of a small run's time. #}
{% macro spark__pinned_settings() %}
    {{ return({
        "spark.sql.ansi.enabled": "true",
        "spark.sql.ansi.doubleQuotedIdentifiers": "false",
        "spark.sql.ansi.enforceReservedKeywords": "false",
        "spark.sql.caseSensitive": "false",
        "spark.sql.constraintPropagation.enabled": "false",
        "spark.sql.groupByAliases": "true",
        "spark.sql.groupByOrdinal": "true",
        "spark.sql.orderByOrdinal": "true",
        "spark.sql.parser.escapedStringLiterals": "false",
        "spark.sql.parser.quotedRegexColumnNames": "false",
    }) }}
{% endmacro %}


{# SQL warehouses refuse Spark's settings. #}
{% macro databricks__pinned_settings() %}
    {{ return({}) }}
{% endmacro %}
