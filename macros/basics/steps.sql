{# The step protocol. Macros do no I/O: they return a plan, and a host carries it out.

   A plan is {steps, then}. The host runs the steps in order, and then calls then(run, answers)
   for the next plan. `run` is the state that phases hand on, and `answers` maps the name of each
   read step to its rows. The last plan has {steps, result} or {steps, refusal} instead. #}

{% macro continue_with(next_phase, steps=[]) %}
    {{ return({"steps": steps, "then": next_phase}) }}
{% endmacro %}


{# Run a chain of phases as a part of another. `then` finds the chain's result in run.result. #}
{% macro call_phase(run, first_phase, then, steps=[]) %}
    {% do run.callers.append(then) %}
    {{ return(assoc.continue_with(first_phase, steps)) }}
{% endmacro %}


{# The same for several chains, one after the other. #}
{% macro call_phases(run, first_phases, then) %}
    {% do run.callers.extend([then] + first_phases[:0:-1]) %}
    {{ return(assoc.continue_with(first_phases[0])) }}
{% endmacro %}


{% macro finish_with(run, result, steps=[]) %}
    {% if run.callers %}
        {% do run.update({"result": result}) %}
        {{ return(assoc.continue_with(run.callers.pop(), steps)) }}
    {% endif %}
    {{ return({"steps": steps, "result": result}) }}
{% endmacro %}


{# Messages put setting names in backticks, so that the CLI can respell them as its options. #}
{% macro fail(message) %}
    {{ exceptions.raise_compiler_error(message) }}
{% endmacro %}


{# End the run with an error. Unlike raising, this lets the dbt host clean up first. #}
{% macro refuse(message) %}
    {{ return({"steps": [], "refusal": message}) }}
{% endmacro %}


{% macro statement_step(sql) %}
    {{ return({"sql": sql}) }}
{% endmacro %}


{% macro statement_steps(statements) %}
    {% set steps = [] %}
    {% for sql in statements %}
        {% do steps.append(assoc.statement_step(sql)) %}
    {% endfor %}
    {{ return(steps) }}
{% endmacro %}


{# A query whose few rows the next phase finds in answers[name]. #}
{% macro read_step(name, select) %}
    {{ return({"sql": select, "answer": name}) }}
{% endmacro %}


{# A read step's rows as phases take them: with lower-case keys, and no decimals, which engines
   give for sums and which cannot be multiplied by floats. #}
{% macro plain_rows(rows) %}
    {% set plain = [] %}
    {% for row in rows %}
        {% do plain.append({}) %}
        {% for name, value in row.items() %}
            {% if value is number and value is not boolean %}
                {% set value = value | int if value == value | int else value | float %}
            {% endif %}
            {% do plain[-1].update({name | lower: value}) %}
        {% endfor %}
    {% endfor %}
    {{ return(plain) }}
{% endmacro %}
