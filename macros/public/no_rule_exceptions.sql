{# The generic test that fails on the rows of a model that break a near-certain rule: one learned
   from the model, or one of the rules model `rules` that reaches min_confidence.
   Output: rule_breakers. #}
{% macro test_no_rule_exceptions(model, rules=none) %}
    {% set given, no_failures = dict(kwargs), "select * from " ~ model ~ " where 1 = 0" %}
    {% set settings = dict(assoc.resolve_settings(given, ["rule_test"]), shows_rows=true) %}
    {% if rules %}
        {% do assoc.check_nothing_to_mine(dict(given, min_confidence=none)) %}
    {% endif %}
    {# A test is one query, so the mining comes first and leaves its work tables for that query.
       They end with the connection, or else with the invocation (see clean.sql). #}
    {% if not assoc.is_building() %}
        {{ return(no_failures) }}
    {% elif config.get("store_failures_as") == "view" %}
        {{ assoc.fail("assoc.no_rule_exceptions stores failures as a table, not as a view.") }}
    {% endif %}

    {% set stored = assoc.with_origins({"rules": rules}) if rules else {} %}
    {% if rules %}
        {% do stored.pop("itemsets") %}
        {% do stored.update({"rules": "(select * from " ~ stored.rules ~ " where confidence >= "
            ~ assoc.double_literal(settings.min_confidence) ~ ")"}) %}
    {% endif %}
    {# Under a `where` config, dbt gives a subquery that already has an alias. #}
    {% set source = {
        "relation": "(select * from " ~ model ~ ")", "name": "the model", "costly": true
    } %}
    {% set run = assoc.model_run() %}
    {% set plan = assoc.run_to_last_plan(
        run, assoc.outliers_stage, assoc.analysis_arguments(source, settings, stored)
    ) %}
    {% if "refusal" in plan %}
        {% do assoc.run_steps(assoc.cleanup_steps(run)) %}
        {{ return(no_failures) if plan.cause == "no_rows" else assoc.fail(plan.refusal) }}
    {% endif %}
    {% do assoc.run_steps(assoc.closing_steps(run)) %}
    {{ return(plan.result.breakers) }}
{% endmacro %}
