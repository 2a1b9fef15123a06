{# Build a model that takes a loop of statements (see dbt/iterative_model.sql), and its run record.
   Earlier tables are not touched until both new ones are complete. #}
{% materialization assoc_iterative, default %}
    {% set request = model.config.meta.get("assoc") %}
    {% if not request %}
        {{ assoc.fail(
            "The model " ~ model.name ~ " is materialized as assoc_iterative, but does not call"
            ~ " assoc.itemsets; call it, or choose another materialization."
        ) }}
    {% endif %}
    {% set run = assoc.model_run(request.settings, assoc.model_source(sql)) %}
    {% set table = assoc.staged_table(run, "table", this) %}
    {% set record = assoc.staged_table(run, "record", assoc.record_relation(this)) %}

    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks, inside_transaction=true) }}

    {% call(selects) assoc.run_plans(run, assoc[request.phase]) %}
        {% set table_name = selects | reject("eq", "run") | first %}
        {% call statement("main") %}
            {{ get_create_table_as_sql(false, table.staging, selects[table_name]) }}
        {% endcall %}
        {# Plain SQL, because dbt's macro would hold the record to the model's contract. #}
        {% call statement("record") %}
            create table {{ record.staging }} as {{ selects.run }}
        {% endcall %}
    {% endcall %}

    {% do assoc.swap_in([table, record]) %}
    {% do create_indexes(table.target) %}
    {{ run_hooks(post_hooks, inside_transaction=true) }}
    {% for built in [table, record] %}
        {% do apply_grants(
            built.target, config.get("grants"), should_revoke(built.existing, true)
        ) %}
    {% endfor %}
    {% do persist_docs(table.target, model) %}
    {% do adapter.commit() %}

    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({"relations": [table.target, record.target]}) }}
{% endmaterialization %}
