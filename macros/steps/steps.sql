{# The step protocol. Macros do no I/O: they return a plan, and a host carries it out.

   A plan is {steps, then}. The host runs the steps in order, and then calls then(run, answers)
   for the next plan. `run` is the state that phases hand on, and `answers` maps the name of each
   read step to its rows. The last plan has {steps, result} or {steps, refusal} instead. #}

{% macro continue_with(next_phase, steps=[]) %}
    {{ return({"steps": steps, "then": next_phase}) }}
{% endmacro %}


{% macro finish_with(result, steps=[]) %}
    {{ return({"steps": steps, "result": result}) }}
{% endmacro %}


{# End the run with an error. Unlike raising, this lets the dbt host clean up first. #}
{% macro refuse(message) %}
    {{ return({"steps": [], "refusal": message}) }}
{% endmacro %}


{% macro statement_step(sql) %}
    {{ return({"sql": sql}) }}
{% endmacro %}


{# A query whose few rows the next phase finds in answers[name]. #}
{% macro read_step(name, select) %}
    {{ return({"sql": select, "answer": name}) }}
{% endmacro %}
