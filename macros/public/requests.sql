{# A request is what a model asks of assoc: {kind, settings}, where kind names the macro that it
   calls. It lies in the model's config, so that state:modified sees a changed var. The settings
   lie there as JSON, because dbt 2 drops the nulls of a mapping in `meta`. #}

{% macro request_of(node) %}
    {% set noted = (node.config.get("meta") or {}).get("assoc") %}
    {{ return({"kind": noted.kind, "settings": fromjson(noted.settings)} if noted else {}) }}
{% endmacro %}


{% macro note_request(kind, settings) %}
    {% do config(meta={"assoc": {"kind": kind, "settings": tojson(settings)}}) %}
{% endmacro %}


{# For a model of rules, which is a plain query. A hook records its settings in <model>__run. #}
{% macro note_rule_request(kind, settings) %}
    {% do assoc.note_request(kind, settings) %}
    {% do config(post_hook="{% do assoc.record_rule_settings() %}") %}
{% endmacro %}


{% macro record_rule_settings() %}
    {% if execute and flags.WHICH == "clone" %}
        {% do assoc.clone_side_tables() %}
    {% elif execute %}
        {% do assoc.replace_with_view(
            assoc.side_table(this, "run"), assoc.rule_record(assoc.request_of(model).settings)
        ) %}
    {% endif %}
{% endmacro %}


{# The settings that the rules behind a ref were made with.
   Output: {relation, settings}, where the relation has the columns of rule_record. #}
{% macro rule_record_of(rules, kind) %}
    {% set origin = assoc.origin_of(rules, kind) %}
    {% set settings = assoc.request_of(origin.node).settings %}
    {# An ephemeral model is compiled anew for each use, with the settings that it has now. #}
    {% if origin.node.config.materialized == "ephemeral" %}
        {{ return({"relation": "(" ~ assoc.rule_record(settings) ~ ")", "settings": settings}) }}
    {% endif %}
    {% set record = assoc.record_beside(origin) %}
    {% if assoc.is_building() %}
        {% set settings = assoc.run_steps([
            assoc.read_step("rows", "select * from " ~ record)
        ]).rows[0] %}
    {% endif %}
    {{ return({"relation": record, "settings": settings}) }}
{% endmacro %}


{# dbt clone copies a model's table alone. Where it does so with a view, it runs this hook, which
   does the same for the side tables. #}
{% macro clone_side_tables() %}
    {% for key in ("run", "bad_data", "exceptions", "size_classes", "item_ancestors")
        if execute and flags.WHICH == "clone" %}
        {% set original = assoc.side_table(defer_relation, key) %}
        {% if load_relation(original) %}
            {% do assoc.replace_with_view(
                assoc.side_table(this, key), "select * from " ~ original
            ) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{% macro replace_with_view(relation, select) %}
    {% set view = relation.incorporate(type="view") %}
    {% do drop_relation_if_exists(load_relation(view)) %}
    {% call statement("side_view") %} create view {{ view }} as {{ select }} {% endcall %}
    {% do adapter.cache_added(assoc.as_listed(view)) %}
    {% do apply_grants(view, config.get("grants"), false) %}
{% endmacro %}
