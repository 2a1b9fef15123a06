{# Defaults for the primitives in shapes.sql that have no portable SQL. No run reaches them, but dbt
   refuses to parse a project in which any dispatch has no macro for the adapter. #}

{% macro default__matches(text, pattern) %}
    {{ return(assoc.default__check_shapes()) }}
{% endmacro %}


{% macro default__present_keys(map) %}
    {{ return(assoc.default__check_shapes()) }}
{% endmacro %}


{% macro default__json_present_keys(text) %}
    {{ return(assoc.default__check_shapes()) }}
{% endmacro %}


{% macro default__json_elements(text) %}
    {{ return(assoc.default__check_shapes()) }}
{% endmacro %}
