{# The settings of an itemsets model that later stages need too, so that nobody has to repeat them:
   rules made without its segments or its questions would be wrong. #}
{% macro inherited_settings(itemsets) %}
    {% set inherited = {} %}
    {% if not execute or itemsets is string or itemsets.is_cte %}
        {{ return(inherited) }}
    {% endif %}
    {% for node in graph.nodes.values() if node.get("relation_name") == itemsets | string %}
        {% set settings = node.config.meta.get("assoc", {}).get("settings", {}) %}
        {% for name in ["by", "holdout"] + assoc.question_settings() %}
            {% do inherited.update({name: settings.get(name)}) %}
        {% endfor %}
    {% endfor %}
    {# Once the table is there, it has the segment columns' names as the source spells them. But one
       built with other settings, which `dbt compile` may find, has no say. #}
    {% if (not inherited or inherited.by) and load_relation(itemsets) %}
        {% set names = adapter.get_columns_in_relation(itemsets) | map(attribute="name") | list %}
        {% set built = assoc.settings_in_columns(names) %}
        {% if not inherited %}
            {{ return(built) }}
        {% elif (built.by or []) | join(",") | lower == inherited.by | join(",") | lower %}
            {% do inherited.update({"by": built.by}) %}
        {% endif %}
    {% endif %}
    {{ return(inherited) }}
{% endmacro %}


{# A run that reads an itemsets model. #}
{% macro rules_run(itemsets, given) %}
    {% set settings = assoc.resolve_settings(given, ["rules"]) %}
    {% do settings.update(assoc.inherited_settings(itemsets)) %}
    {% set run = assoc.model_run(settings) %}
    {% do run.update({
        "itemsets": itemsets | string,
        "record": none if itemsets is string else assoc.side_table(itemsets, "run") | string,
    }) %}
    {{ return(run) }}
{% endmacro %}


{# For what reads the run record, which lies beside the model that mined. #}
{% macro check_has_record(itemsets, reader) %}
    {% if itemsets is string or (execute and itemsets.is_cte) %}
        {{ assoc.fail(reader ~ " needs a ref to the model that calls assoc.itemsets.") }}
    {% endif %}
{% endmacro %}


{# Stored rules, with the itemsets and the record of the one model that mined them, if there is
   just one. It is upstream of the rules, and so built before whatever reads them. #}
{% macro with_origins(stored) %}
    {% set miners = assoc.miners_of(stored.rules) if execute and "rules" in stored else [] %}
    {% if miners | length != 1 %}
        {{ return(stored) }}
    {% endif %}
    {% set itemsets = stored.rules.incorporate(path={
        "database": miners[0].database, "schema": miners[0].schema, "identifier": miners[0].alias
    }) %}
    {% set origins = {"itemsets": itemsets, "record": assoc.side_table(itemsets, "run")} %}
    {{ return(dict(origins, **stored)) }}
{% endmacro %}


{% macro miners_of(relation) %}
    {% set nodes = graph.nodes.values() | selectattr("relation_name", "eq", relation | string)
        | list %}
    {% set miners = [] %}
    {% for _ in range(10) %}
        {% set ids = nodes | map(attribute="depends_on.nodes", default=[]) | sum(start=[]) %}
        {% do nodes.clear() %}
        {% for id in ids | unique if id in graph.nodes %}
            {% set node = graph.nodes[id] %}
            {% set mines = node.config.meta.get("assoc", {}).get("phase") == "start_itemsets" %}
            {% do (miners if mines else nodes).append(node) %}
        {% endfor %}
    {% endfor %}
    {{ return(miners | unique(attribute="unique_id") | list) }}
{% endmacro %}
