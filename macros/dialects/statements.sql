{# What a statement costs, and how work tables are dropped. #}

{# Whether a statement is worth sending only to save space or to steer the planner. In Spark or a
   cloud warehouse each takes up to a second, so a run there stores less and drops all at its
   end. #}
{% macro has_quick_statements() %}
    {{ return(adapter.dispatch("has_quick_statements", "assoc")()) }}
{% endmacro %}

{% macro default__has_quick_statements() %} {{ return(false) }} {% endmacro %}

{% macro duckdb__has_quick_statements() %} {{ return(true) }} {% endmacro %}

{% macro postgres__has_quick_statements() %} {{ return(true) }} {% endmacro %}

{% macro redshift__has_quick_statements() %} {{ return(false) }} {% endmacro %}



{# As few statements as can drop these tables. #}
{% macro drop_tables(tables) %}
    {{ return(adapter.dispatch("drop_tables", "assoc")(tables)) }}
{% endmacro %}

{% macro default__drop_tables(tables) %}
    {% set statements = [] %}
    {% for table in tables %}
        {% do statements.append("drop table if exists " ~ table) %}
    {% endfor %}
    {{ return(statements) }}
{% endmacro %}

{% macro redshift__drop_tables(tables) %}
    {{ return(["drop table if exists " ~ tables | join(", ")]) }}
{% endmacro %}

{% macro bigquery__drop_tables(tables) %}
    {{ return([assoc.default__drop_tables(tables) | join("; ")]) }}
{% endmacro %}

{% macro databricks__drop_tables(tables) %}
    {{ return(["begin " ~ assoc.default__drop_tables(tables) | join("; ") ~ "; end"]) }}
{% endmacro %}

{% macro snowflake__drop_tables(tables) %}
    {% set block = assoc.databricks__drop_tables(tables)[0] %}
    {{ return(["execute immediate " ~ assoc.quote_text(block)]) }}
{% endmacro %}
