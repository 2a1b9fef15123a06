{# Where the run record behind a ref lies. dbt's graph says which model mined, and the record beside
   that model's table says how. #}

{# Whether this command builds or tests models, so that those which they refer to are there. #}
{% macro is_building() %}
    {{ return(execute and flags.WHICH in ("run", "build", "retry", "test")) }}
{% endmacro %}


{# The node that a ref stands for, or none. Under --defer the ref may name its production table. #}
{% macro node_of(relation) %}
    {% for node in graph.nodes.values() if relation is not string and node.resource_type == "model"
        and (relation.identifier == "__dbt__cte__" ~ node.alias if relation.is_cte
            else relation.render() in (node.relation_name, assoc.deferred_name(node))) %}
        {{ return(node) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{% macro deferred_name(node) %}
    {{ return((node.get("defer_relation") or {}).get("relation_name")) }}
{% endmacro %}


{# The one model of this kind (see request_of) that a ref is, or is made from.
   Output: {node, relation}. #}
{% macro origin_of(relation, kind) %}
    {% set start = assoc.node_of(relation) %}
    {% set found = assoc.nearest_of_kind(start, kind) if start else [] %}
    {% if found | length != 1 %}
        {{ assoc.fail(
            relation ~ " comes from " ~ ("several models" if found else "no model") ~ " that call"
            ~ ("" if found else "s") ~ " assoc." ~ kind ~ ", so it is not known how it was made;"
            ~ " give a ref to one such model, or to a model that selects from one."
        ) }}
    {% elif found[0].unique_id == start.unique_id %}
        {{ return({"node": start, "relation": relation}) }}
    {% endif %}
    {% set is_deferred = not relation.is_cte and relation.render() != start.relation_name %}
    {{ return({"node": found[0], "relation": assoc.upstream_relation(found[0], is_deferred)}) }}
{% endmacro %}


{# The node itself if it is of this kind, or else its nearest ancestors that are. #}
{% macro nearest_of_kind(node, kind) %}
    {% set found, queue = [], [node.unique_id] %}
    {% for place in range(graph.nodes | length) %}
        {% if place == queue | length %}
            {{ return(found) }}
        {% endif %}
        {% set next = graph.nodes[queue[place]] %}
        {% if assoc.request_of(next).get("kind") == kind %}
            {% do found.append(next) %}
        {% else %}
            {% set parents = next.depends_on.get("nodes", []) | select("in", graph.nodes) %}
            {% do queue.extend(parents | reject("in", queue) | unique | list) %}
        {% endif %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{# The table of a model that the current one has no ref to, chosen as ref would choose it. What is
   upstream of a production table is in production too. #}
{% macro upstream_relation(node, is_deferred) %}
    {% set here = api.Relation.create(node.database or none, node.schema, node.alias) %}
    {% set there = node.get("defer_relation") %}
    {% set arguments = invocation_args_dict %}
    {% if there and arguments.get("defer") and (
        is_deferred or not load_relation(here)
        or (arguments.get("favor_state") and node.unique_id not in selected_resources)
    ) %}
        {{ return(api.Relation.create(there.database or none, there.schema, there.alias)) }}
    {% endif %}
    {{ return(here) }}
{% endmacro %}


{# The record beside an origin's table. A command that builds needs it to be there. #}
{% macro record_beside(origin) %}
    {% set record = assoc.side_table(origin.relation, "run") %}
    {% if assoc.is_building() and not load_relation(record) %}
        {{ assoc.fail(
            "The run record " ~ record ~ " is missing, so it is not known how "
            ~ origin.node.name ~ " was made; build that model again."
        ) }}
    {% endif %}
    {{ return(assoc.table_name(record)) }}
{% endmacro %}


{# How the itemsets or sequences behind a ref were mined, as record_stage gives it, and with
   their table size_classes. A command that builds nothing, such as dbt compile, goes by the
   settings that the next build will record. #}
{% macro mining_record(relation, kind="itemsets") %}
    {% if not execute %}
        {{ return({"relation": "run_record", "row": {}, "settings": {}, "size_classes": none}) }}
    {% endif %}
    {% set origin = assoc.origin_of(relation, kind) %}
    {% set beside = assoc.record_beside(origin) %}
    {% set record = assoc.carry_out(
        assoc.record_stage, {"record": beside, "table": assoc.table_name(origin.relation)}
    ) if assoc.is_building() else {
        "relation": beside,
        "row": {"size_class_depth": 50},
        "settings": assoc.request_of(origin.node).settings,
    } %}
    {{ return(dict(record, size_classes=none if record.settings.shape == "table"
        else assoc.table_name(assoc.side_table(origin.relation, "size_classes"))
    )) }}
{% endmacro %}


{# Stored rules, with the tables of the model that mined them. It is upstream of the rules, and so
   built before whatever reads them. #}
{% macro with_origins(stored) %}
    {% if not (execute and "rules" in stored) %}
        {{ return(stored) }}
    {% endif %}
    {% set start = stored.get("itemsets", stored.rules) %}
    {% set node = assoc.node_of(start) %}
    {% set is_sequences = node and assoc.nearest_of_kind(node, "sequences")
        and not assoc.nearest_of_kind(node, "itemsets") %}
    {% set kind = "sequences" if is_sequences else "itemsets" %}
    {% set origin = assoc.origin_of(start, kind) %}
    {% set found = {
        kind: origin.relation,
        "record": assoc.record_beside(origin),
        "item_ancestors": assoc.side_table(origin.relation, "item_ancestors"),
    } %}
    {% for name, relation in dict(found, **stored).items() %}
        {% do found.update({name: assoc.table_name(relation)}) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}
