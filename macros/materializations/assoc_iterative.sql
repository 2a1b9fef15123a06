{# Build a model that takes a loop of statements (see dbt/iterative_model.sql), and the tables
   beside it. Earlier tables are not touched until all new ones are complete. #}
{% materialization assoc_iterative, default %}
    {% set request = model.config.meta.get("assoc") %}
    {% if not request %}
        {{ assoc.fail(
            "The model " ~ model.name ~ " is materialized as assoc_iterative, but does not call"
            ~ " assoc.itemsets; call it, or choose another materialization."
        ) }}
    {% endif %}
    {% set run = assoc.model_run(dict(request.settings), assoc.model_source(sql)) %}
    {% do run.update({"stored": assoc.stored_relations(sql), "output": run.workspace.schema}) %}
    {% set table = assoc.staged_table(run, "table", this) %}
    {% set tables = [table] %}

    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks, inside_transaction=true) }}

    {% call(selects) assoc.run_plans(run, assoc[request.phase]) %}
        {% set names = selects | list %}
        {% call statement("main") %}
            {{ get_create_table_as_sql(false, table.staging, selects[names[0]]) }}
        {% endcall %}
        {% for name in names[1:] %}
            {% set side = assoc.staged_table(run, name, assoc.side_table(this, name)) %}
            {% do tables.append(side) %}
            {# Plain SQL, because dbt's macro would hold this table to the model's contract. #}
            {% call statement("side_" ~ name) %}
                create table {{ side.staging }} as {{ selects[name] }}
            {% endcall %}
        {% endfor %}
    {% endcall %}

    {% do assoc.swap_in(tables) %}
    {% do create_indexes(table.target) %}
    {{ run_hooks(post_hooks, inside_transaction=true) }}
    {% for built in tables %}
        {% do apply_grants(
            built.target, config.get("grants"), should_revoke(built.existing, true)
        ) %}
    {% endfor %}
    {% do persist_docs(table.target, model) %}
    {% do adapter.commit() %}

    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({"relations": tables | map(attribute="target") | list}) }}
{% endmaterialization %}
