{# Tables that are built under a staging name and then take the place of their targets. #}

{# Output: {target, staging, existing, is_model}. Existing is what has the target's name now, or
   none. Staging has a work table's name, which `clean` finds. dbt's own staging names would collide
   between two runs, and between a long name and its record once they are cut to length. #}
{% macro staged_table(name, relation) %}
    {% set target = relation.incorporate(type="table") %}
    {% set stem = assoc.work_stem(assoc.model_token(model.unique_id)) %}
    {% set staging = target.incorporate(path={"identifier": stem ~ "new_" ~ name}) %}
    {{ return({
        "target": target, "staging": staging, "existing": load_cached_relation(target),
        "is_model": name == "table",
    }) }}
{% endmacro %}


{# dbt's own statement applies the model's config and contract, so only the statement that makes the
   model's lasting table uses it. #}
{% macro stage_table(table, select) %}
    {% if table.is_model and assoc.swap_method() != "replace" %}
        {% call statement("main") %}
            {{ get_create_table_as_sql(false, table.staging, select) }}
        {% endcall %}
    {% else %}
        {% call statement("stage") %} create table {{ table.staging }} as {{ select }} {% endcall %}
    {% endif %}
    {% do assoc.run_steps(assoc.statistics_steps(table.staging)) %}
{% endmacro %}


{# The side tables of an earlier build that this one lacks. They would pass for its own. A model or
   seed of the user's may have such a name too. #}
{% macro stale_side_tables(built_names) %}
    {% set stale = [] %}
    {% for name in assoc.optional_tables(["summary"]) if name not in built_names %}
        {% set found = load_cached_relation(assoc.side_table(this, name)) %}
        {% if found and found.is_table and found.identifier | lower not in
            graph.nodes.values() | map(attribute="alias") | map("lower") | list %}
            {% do stale.append(found) %}
        {% endif %}
    {% endfor %}
    {{ return(stale) }}
{% endmacro %}


{# Give each staged table its target's name. No failure loses an earlier table.
   Output: the relations to drop once the new tables are committed. #}
{% macro swap_in(tables) %}
    {% set methods = {
        "transaction": assoc.swap_in_transaction,
        "replace": assoc.swap_by_replacing,
        "rename": assoc.swap_by_renaming,
    } %}
    {{ return(methods[assoc.swap_method()](tables)) }}
{% endmacro %}


{# This relies on the transaction that creating the tables opened. Dropping first also frees the
   names of the earlier table's indexes. #}
{% macro swap_in_transaction(tables) %}
    {% for table in tables %}
        {% do drop_relation_if_exists(table.existing) %}
        {% do adapter.rename_relation(table.staging, table.target) %}
    {% endfor %}
    {{ return([]) }}
{% endmacro %}


{# The earlier tables are set aside, as <name>__dbt_backup, until all new ones have their names.
   Where a target is missing, its backup is all that a failed swap left, and stays until then. #}
{% macro swap_by_renaming(tables) %}
    {% set backups = [] %}
    {% for table in tables %}
        {% set left = load_cached_relation(make_backup_relation(table.target, "table")) %}
        {% do drop_relation_if_exists(left) if table.existing else backups.append(left) %}
    {% endfor %}
    {% for table in tables if table.existing %}
        {% do backups.append(make_backup_relation(table.target, table.existing.type)) %}
        {% do adapter.rename_relation(table.existing, backups[-1]) %}
    {% endfor %}
    {% for table in tables %}
        {% do adapter.rename_relation(table.staging, table.target) %}
    {% endfor %}
    {{ return(backups) }}
{% endmacro %}


{# On these adapters dbt's own statement is `create or replace`, which succeeds or changes nothing.
   The model goes first, since its config and contract make it the likeliest to fail. #}
{% macro swap_by_replacing(tables) %}
    {% set spent = [] %}
    {% for table in tables %}
        {% set backup = make_backup_relation(table.target, "table") %}
        {% set is_in_the_way = table.existing and not assoc.is_replaceable(table) %}
        {% if is_in_the_way %}
            {% if table.existing.is_table %}
                {% do assoc.replace_table(backup, table.existing) %}
            {% endif %}
            {% do adapter.drop_relation(table.existing) %}
        {% endif %}
        {% if table.is_model %}
            {% call statement("main") %}
                {{ get_create_table_as_sql(false, table.target, "select * from " ~ table.staging) }}
            {% endcall %}
        {% else %}
            {% do assoc.replace_table(table.target, table.staging) %}
        {% endif %}
        {% do spent.append(table.staging) %}
        {% do spent.append(backup if is_in_the_way else load_cached_relation(backup)) %}
    {% endfor %}
    {{ return(spent) }}
{% endmacro %}


{% macro replace_table(target, source) %}
    {% set keeps_grants = adapter.type() == "snowflake" and config.get("copy_grants") %}
    {% call statement("replace") %}
        create or replace table {{ target }} {{ "copy grants" if keeps_grants else "" }}
        as select * from {{ source }}
    {% endcall %}
{% endmacro %}
