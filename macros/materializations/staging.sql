{# Tables that are built under a staging name and then take the place of their targets. #}

{# Output: {target, staging, existing}, where existing is what has the target's name now, or none.
   Drops a staging table that a killed run left behind. #}
{% macro staged_table(relation) %}
    {% set target = relation.incorporate(type="table") %}
    {% set staging = make_intermediate_relation(target) %}
    {% do drop_relation_if_exists(load_cached_relation(staging)) %}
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
