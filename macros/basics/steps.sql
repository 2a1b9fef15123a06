{# Steps and plans. Macros do no I/O: a phase returns a plan, and a host runs its steps.

   A plan is {steps, ...}, where the rest says what follows: another phase, another stage, the end
   of the stage, or an error. runtime/stages.sql follows them. #}

{# Run the steps, and then call next_phase(stage, answers). `answers` maps the name of each read
   step to its rows. #}
{% macro continue_with(next_phase, steps=[]) %}
    {{ return({"steps": steps, "then": next_phase}) }}
{% endmacro %}


{# Run the steps, then another stage with these arguments, and then call then(stage, result). #}
{% macro call_stage(definition, arguments, then, steps=[]) %}
    {{ return({"steps": steps, "callee": definition, "arguments": arguments, "then": then}) }}
{% endmacro %}


{# Run the steps, and end the stage. Its work tables are dropped, unless the result names them. #}
{% macro finish_with(result, steps=[]) %}
    {{ return({"steps": steps, "result": result}) }}
{% endmacro %}


{# A phase for a stage whose result is that of the stage which it called last. #}
{% macro pass_on(stage, result) %}
    {{ return(assoc.finish_with(result)) }}
{% endmacro %}


{# End the run with an error. Unlike raising one, this lets the dbt host clean up first. A host can
   tell some errors by their `cause`. #}
{% macro refuse(message, cause=none) %}
    {{ return({"steps": [], "refusal": message, "cause": cause}) }}
{% endmacro %}


{# Messages put the names of settings in backticks, so that the command can show them as options. #}
{% macro fail(message) %}
    {{ exceptions.raise_compiler_error(message) }}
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
