{# Tables that are built under a staging name and then take the place of their targets. #}

{# Output: {target, staging, existing}, where existing is what has the target's name now, or none.
   Staging has a work table's name, which `clean` finds. dbt's own staging names would collide
   between two runs, and between a long name and its record once they are cut to length. #}
{% macro staged_table(run, name, relation) %}
    {% set target = relation.incorporate(type="table") %}
    {% set staging = target.incorporate(path={"identifier": assoc.work_name(run, "new_" ~ name)}) %}
    {{ return({"target": target, "staging": staging, "existing": load_cached_relation(target)}) }}
{% endmacro %}


{# Give each of these staged tables its target's name: all of them, or none. #}
{% macro swap_in(tables) %}
    {{ return(adapter.dispatch("swap_in", "assoc")(tables)) }}
{% endmacro %}

{# This relies on the transaction that creating the tables opened. An engine that cannot roll back
   a drop needs an override. Dropping first also frees the names of the old table's indexes. #}
{% macro default__swap_in(tables) %}
    {% for table in tables %}
        {% do drop_relation_if_exists(table.existing) %}
        {% do adapter.rename_relation(table.staging, table.target) %}
    {% endfor %}
{% endmacro %}
