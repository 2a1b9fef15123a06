{# Primitives that change speed, never results. Each engine's file overrides the defaults. #}

{# Steps that open a run. They may answer "engine" with one row of threads and memory_bytes. #}
{% macro tune_steps() %}
    {{ return(adapter.dispatch("tune_steps", "assoc")()) }}
{% endmacro %}

{% macro default__tune_steps() %}
    {{ return([]) }}
{% endmacro %}


{# Steps that undo every setting made here, since the connection may be the user's. #}
{% macro untune_steps() %}
    {{ return(adapter.dispatch("untune_steps", "assoc")()) }}
{% endmacro %}

{% macro default__untune_steps() %}
    {{ return([]) }}
{% endmacro %}


{# Steps whose joins are best run as written: the first table streams past the others. #}
{% macro as_written(steps) %}
    {{ return(adapter.dispatch("as_written", "assoc")(steps)) }}
{% endmacro %}

{% macro default__as_written(steps) %}
    {{ return(steps) }}
{% endmacro %}


{# A relation whose rows each lead to much work, to be shared out among this many workers. `key`
   is a column of evenly spread, non-negative integers. A stored table needs none. #}
{% macro spread(relation, workers, key=none) -%}
    {{ return(adapter.dispatch("spread", "assoc")(relation, workers, key)) }}
{%- endmacro %}

{% macro default__spread(relation, workers, key) -%}
    {{ relation }}
{%- endmacro %}


{# A relation whose rows will multiply, and which should therefore stream through its joins. #}
{% macro streamed(relation) -%}
    {{ return(adapter.dispatch("streamed", "assoc")(relation)) }}
{%- endmacro %}

{% macro default__streamed(relation) -%}
    {{ relation }}
{%- endmacro %}
