{# What a model's body tells the assoc_iterative materialization, and what that leaves behind. #}

{# The body of an iterative model. It selects the input, so that dbt sees the lineage and compiles
   without mining. It is built by the analysis <kind>_stage, whose first table is the model's. Each
   other is a side table, such as `run`, the run record. #}
{% macro iterative_model(kind, source, settings, stored={}, products=none) %}
    {% do assoc.note_request(kind, settings) %}
    {% do config(materialized="assoc_iterative", post_hook="{% do assoc.clone_side_tables() %}") %}
    {% if execute %}
        {% do assoc.check_model_config({"kind": kind, "settings": settings}) %}
    {% endif %}
    {% set comments, read = [], dict(assoc.with_origins(stored)) %}
    {% do read.update({"products": products and assoc.table_name(products)}) %}
    {% for name, relation in read.items() if relation %}
        {% do comments.append("\n-- assoc reads " ~ name ~ " from " ~ relation ~ "\n") %}
    {% endfor %}
    {{ return("select * from " ~ source ~ comments | join) }}
{% endmacro %}


{# Stored rules have their say in the settings of the analysis that applies them.
   Input: `read` has the other relations that the model named: products, and stored results. #}
{% macro analysis_arguments(source, settings, read) %}
    {% set stored = dict(read) %}
    {% set products = stored.pop("products", none) %}
    {{ return({
        "source": dict(source, products=products and {"relation": products, "name": products}),
        "stored": stored,
        "settings": settings if not stored
            else assoc.carry_out(assoc.adoption_stage, {"settings": settings, "stored": stored}),
    }) }}
{% endmacro %}


{# The other relations that a model's body named. They travel in comments, since a config is fixed
   before dbt knows what a ref stands for. #}
{% macro stored_relations(compiled_sql) %}
    {{ return(dict(modules.re.findall("\n-- assoc reads (\\w+) from (.+)", compiled_sql))) }}
{% endmacro %}


{# dbt fixes a model's config when it parses the project, and the last word on it may not be ours.
   Either mismatch would give a wrong table without an error. #}
{% macro check_model_config(request) %}
    {% if config.get("materialized") != "assoc_iterative" %}
        {{ assoc.fail(
            "The model " ~ model.name ~ " is materialized as " ~ config.get("materialized")
            ~ ", so it would hold its input rows and mine nothing; remove that `materialized`"
            ~ " config, or set it to assoc_iterative, which builds a table."
        ) }}
    {% elif assoc.request_of(model) != request %}
        {{ assoc.fail(
            "The settings of the model " ~ model.name ~ " changed after dbt parsed it; give each"
            ~ " as a constant, a var or an env_var, and leave the key assoc of `meta` alone."
        ) }}
    {% endif %}
{% endmacro %}


{# The current model's compiled SQL as the source of a run, named after what it refers to, other
   than stored results and products. It is read just once, unless it is a table of DuckDB, which no
   other program can write to meanwhile. The line breaks keep a last comment from swallowing the
   parenthesis. #}
{% macro model_source(compiled_sql) %}
    {% set stored = assoc.stored_relations(compiled_sql).values() | list %}
    {% set results = graph.nodes.values() | selectattr("relation_name", "in", stored)
        | map(attribute="name") | list %}
    {% set names = model.refs | map(attribute="name") | reject("in", results) | list %}
    {% for id in model.depends_on.nodes
        if id in graph.sources and graph.sources[id].relation_name not in stored %}
        {% do names.append(graph.sources[id].source_name ~ "." ~ graph.sources[id].name) %}
    {% endfor %}
    {{ return({
        "relation": "(\n" ~ compiled_sql ~ "\n)",
        "name": names | unique | join(", ") or "the query in " ~ model.name,
        "is_dry_run": assoc.is_dry_run(),
        "costly": adapter.type() != "duckdb"
            or not assoc.selects_one_table(compiled_sql.split("\n-- assoc reads ")[0]),
    }) }}
{% endmacro %}


{# Whether the model's SQL is just a stored table, and no view or query that a scan would redo. #}
{% macro selects_one_table(compiled_sql) %}
    {% for id in model.depends_on.nodes %}
        {% set node = graph.nodes.get(id) or graph.sources.get(id) %}
        {% if node and compiled_sql | trim == "select * from " ~ node.relation_name %}
            {% set found = adapter.get_relation(
                node.database, node.schema, node.get("alias") or node.identifier
            ) %}
            {{ return(found is not none and found.is_table) }}
        {% endif %}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}


{# The table <model>__<key> beside a model. PostgreSQL cuts names at 63 bytes, so a long one is
   shortened here, with a hash that keeps it apart from others. #}
{% macro side_table(relation, key) %}
    {% set name, room = relation.identifier, 61 - key | length %}
    {% if assoc.first_bytes(name, room) != name %}
        {% set name = assoc.first_bytes(name, room - 9) ~ "_" ~ local_md5(name)[:8] %}
    {% endif %}
    {{ return(relation.incorporate(path={"identifier": name ~ "__" ~ key})) }}
{% endmacro %}
