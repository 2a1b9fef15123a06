{# A stage is a part of the work that takes arguments and returns a result. A macro defines it as
   {start, arguments, state}: its first phase, and a description of each field that its phases use.
   A phase gets those fields as `stage`. Only the phases of a stage read or write its fields, and
   only they know the names of its work tables. #}

{# A host's call of a stage. The host gives it to next_plan until a plan has a result or a refusal.
   `host` is a bare_stage, which takes over the work tables that the result names. #}
{% macro new_call(host, definition, arguments) %}
    {{ return({
        "stack": [{"stage": host}], "plan": assoc.call_stage(definition, arguments, none)
    }) }}
{% endmacro %}


{# Input: the answers to the steps of the call's last plan. #}
{% macro next_plan(call, answers) %}
    {% set last, stack = call.plan, call.stack %}
    {% if "callee" in last %}
        {% set definition = last.callee() %}
        {% set stage = assoc.new_stage(stack[0].stage.frame.run, definition, last.arguments) %}
        {% do stack.append({"stage": stage, "then": last.then}) %}
        {% set plan = assoc.run_phase(definition.start, stage) %}
    {% else %}
        {% set plan = assoc.run_phase(
            last.then, stack[-1].stage, [last.get("returned", answers)]
        ) %}
    {% endif %}
    {% do call.update({"plan": assoc.leave_stage(stack, plan) if "result" in plan else plan}) %}
    {{ return(call.plan) }}
{% endmacro %}


{# The tests replace this macro and the next, to catch a phase that touches what is not its own. #}
{% macro run_phase(phase, stage, arguments=[]) %}
    {{ return(phase(stage, *arguments)) }}
{% endmacro %}


{# Every field starts as none, unless it is an argument that the caller gave. #}
{% macro new_stage(run, definition, arguments) %}
    {% set stage = assoc.bare_stage(run) %}
    {% for name in definition.arguments | list + definition.get("state", {}) | list %}
        {% do stage.update({name: none}) %}
    {% endfor %}
    {% do stage.update(arguments) %}
    {{ return(stage) }}
{% endmacro %}


{# A stage without fields, in which a host makes work tables of its own. Its `frame` is for this
   folder alone: the run, a number that is unique in the run, the tables that it owns, and the
   queries of its passing tables. #}
{% macro bare_stage(run) %}
    {% do run.stage_numbers.append(run.stage_numbers | length + 1) %}
    {{ return({"frame": {
        "run": run, "number": run.stage_numbers[-1], "tables": [], "queries": {}
    }}) }}
{% endmacro %}


{# The caller takes over the work tables that the result names, and the others are dropped. #}
{% macro leave_stage(stack, plan) %}
    {% set left = stack.pop() %}
    {% set steps = plan.steps + assoc.release_steps(left.stage, plan.result) %}
    {% do stack[-1].stage.frame.tables.extend(left.stage.frame.tables) %}
    {{ return({"steps": steps, "then": left.then, "returned": plan.result} if left.then
        else assoc.finish_with(plan.result, steps)
    ) }}
{% endmacro %}


{# A stage's arguments and state, for it to give as its result. #}
{% macro fields_of(stage) %}
    {% set fields = dict(stage) %}
    {% do fields.pop("frame") %}
    {{ return(fields) }}
{% endmacro %}
