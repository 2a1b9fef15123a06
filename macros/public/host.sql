{# The dbt host of stages (see runtime/stages.sql). It knows nothing of mining. #}

{# Carry out a stage, drop the work tables, and return the result. A result that reads work tables
   must be stored before they go: do that in the body of a call(result) block. #}
{% macro carry_out(definition, arguments) %}
    {% set run = assoc.model_run() %}
    {% set plan = assoc.run_to_last_plan(run, definition, arguments) %}
    {% if caller is defined and "result" in plan %}
        {% do caller(plan.result) %}
    {% endif %}
    {% do assoc.run_steps(assoc.cleanup_steps(run)) %}
    {% if "refusal" in plan %}
        {{ assoc.fail(plan.refusal) }}
    {% endif %}
    {{ return(plan.result) }}
{% endmacro %}


{# Jinja has no while loop, hence the bound. #}
{% macro run_to_last_plan(run, definition, arguments, most_plans=10000) %}
    {% set call = assoc.new_call(assoc.bare_stage(run), definition, arguments) %}
    {% set last = namespace(answers={}) %}
    {% for _ in range(most_plans) %}
        {% set plan = assoc.next_plan(call, last.answers) %}
        {% set last.answers = assoc.run_steps(plan.steps) %}
        {% if "then" not in plan %}
            {{ return(plan) }}
        {% endif %}
    {% endfor %}
    {{ return(assoc.refuse(
        "The run did not end within " ~ most_plans ~ " plans, which is a bug in assoc."
    )) }}
{% endmacro %}


{# Run steps, and return their answers. They open no transaction, because one would hold on to
   the memory of every dropped work table. #}
{% macro run_steps(steps) %}
    {% set answers = {} %}
    {% for step in steps %}
        {% set _, table = adapter.execute(step.sql, auto_begin=false, fetch="answer" in step) %}
        {% if "answer" in step %}
            {% do answers.update({step.answer: assoc.plain_rows(table.rows)}) %}
        {% endif %}
    {% endfor %}
    {{ return(answers) }}
{% endmacro %}


{# A run for the current model. #}
{% macro model_run() %}
    {% do assoc.check_engine() %}
    {{ return(assoc.new_run({
        "token": assoc.model_token(model.unique_id),
        "schema": assoc.work_schema(model).without_identifier() | string,
    })) }}
{% endmacro %}


{# A test's own schema is there only if it stores its failures. On Spark a node has no database. #}
{% macro work_schema(node) %}
    {% set schema = target.schema if node.resource_type == "test" else node.schema %}
    {{ return(api.Relation.create(node.database or none, schema)) }}
{% endmacro %}


{# It differs between models and between invocations. #}
{% macro model_token(unique_id) %}
    {{ return(assoc.new_token(run_started_at.timestamp(), local_md5(invocation_id ~ unique_id))) }}
{% endmacro %}
