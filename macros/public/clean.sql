{# dbt run-operation assoc.clean: remove the work tables that killed runs left in a schema. #}
{% macro clean(schema=none) %}
    {% set relation = api.Relation.create(target.get("database"), schema or target.schema) %}
    {% for table in assoc.cleaned(relation, assoc.resolve_settings(kwargs, ["clean"])) %}
        {% do log(("Removed " if table.removed else "Kept ") ~ table.table_name, info=true) %}
    {% endfor %}
    {# Opens a transaction if none is open, so that there is one to commit. #}
    {% call statement("commit_clean") %} select 1 {% endcall %}
    {% do adapter.commit() %}
{% endmacro %}


{# The package's on-run-end hook. Jinja cannot catch an engine's error, so a model that fails with
   one cannot drop its own work tables. Nor can a test, whose query reads them. Only this
   invocation's tables go. #}
{% macro clean_after(results) %}
    {% for result in results if not assoc.has_temporary_tables() and (
        "macro.assoc.test_no_rule_exceptions" in result.node.depends_on.macros
        or (result.status == "error" and result.node.config.materialized == "assoc_iterative")
    ) %}
        {% do assoc.cleaned(
            assoc.work_schema(result.node),
            {"older_than_hours": 0, "dry_run": false},
            assoc.work_stem(assoc.model_token(result.node.unique_id)),
        ) %}
    {% endfor %}
{% endmacro %}


{% macro cleaned(schema, settings, stem=none) %}
    {% set name = schema.without_identifier() | string %}
    {{ return(assoc.run_to_last_plan(assoc.new_run({"schema": name}), assoc.clean_stage, {
        "schema": name, "settings": settings, "stem": stem,
        "now": modules.datetime.datetime.now().timestamp(),
    }).result) }}
{% endmacro %}
