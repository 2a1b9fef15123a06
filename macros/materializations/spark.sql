{# Spark cannot roll back a drop. So the earlier tables are only set aside, as <name>__dbt_backup,
   until all new ones have their names. #}
{% macro spark__swap_in(tables) %}
    {% for table in tables if table.existing %}
        {% do assoc.drop_backup(table) %}
        {% do adapter.rename_relation(
            table.existing, make_backup_relation(table.target, table.existing.type)
        ) %}
    {% endfor %}
    {% for table in tables %}
        {% do adapter.rename_relation(table.staging, table.target) %}
    {% endfor %}
    {% for table in tables %}
        {% do assoc.drop_backup(table) %}
    {% endfor %}
{% endmacro %}


{% macro drop_backup(table) %}
    {% set backup = make_backup_relation(table.target, "table") %}
    {% do drop_relation_if_exists(load_cached_relation(backup)) %}
{% endmacro %}
