{# The last phase of opening a source, whatever its shape. Its items are known by now. #}
{% macro finish_items(run, answers) %}
    {{ return(assoc.finish_with(run, none)) }}
{% endmacro %}
