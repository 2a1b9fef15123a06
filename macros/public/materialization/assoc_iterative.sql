{# Build a model that takes a loop of statements (see ../iterative_model.sql), and the tables
   beside it. Earlier tables are not touched until all new ones are complete. #}
{% materialization assoc_iterative, default %}
    {% set request = assoc.request_of(model) %}
    {% if not request %}
        {{ assoc.fail(
            "The model " ~ model.name ~ " is materialized as assoc_iterative, but does not call"
            ~ " assoc.itemsets; call it, or choose another materialization."
        ) }}
    {% endif %}
    {% set table = assoc.staged_table("table", this) %}
    {% set tables, stale, listed = [table], [], [] %}

    {% set earlier_tag = assoc.tag_queries() %}
    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks, inside_transaction=true) }}

    {% set arguments = dict(
        assoc.analysis_arguments(
            assoc.model_source(sql), request.settings, assoc.stored_relations(sql)
        ),
        output=assoc.work_schema(model).without_identifier() | string,
    ) %}
    {% call(result) assoc.carry_out(assoc[request.kind ~ "_stage"], arguments) %}
        {% set selects, names = result.tables, result.tables | list %}
        {% do assoc.stage_table(table, assoc.model_query(selects[names[0]])) %}
        {% for name in names[1:] %}
            {% do tables.append(assoc.staged_table(name, assoc.side_table(this, name))) %}
            {% do assoc.stage_table(tables[-1], selects[name]) %}
        {% endfor %}
        {% do stale.extend(assoc.stale_side_tables(names)) %}
    {% endcall %}

    {% set spent = assoc.swap_in(tables) %}
    {% do create_indexes(table.target) %}
    {{ run_hooks(post_hooks, inside_transaction=true) }}
    {% for built in tables %}
        {% do apply_grants(
            built.target, config.get("grants"), should_revoke(built.existing, true)
        ) %}
        {% do listed.append(assoc.as_listed(built.target)) %}
    {% endfor %}
    {% do persist_docs(table.target, model) %}
    {% do adapter.commit() %}

    {% for relation in spent + stale %}
        {% do drop_relation_if_exists(relation) %}
    {% endfor %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {% do assoc.untag_queries(earlier_tag) %}
    {{ return({"relations": listed}) }}
{% endmaterialization %}
