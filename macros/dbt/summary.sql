{# The body of a model that sums up an analysis. It takes the settings that its rules were given.
   Output: the summary table.
   Grain:  one row. #}
{% macro summary(itemsets, rules) %}
    {% do assoc.check_has_record(itemsets, "assoc.summary") %}
    {% set run = assoc.rules_run(itemsets, kwargs) %}
    {% do run.update({"rules": rules | string, "output": itemsets.without_identifier().render()}) %}
    {% if assoc.may_read([itemsets, rules]) %}
        {{ return(assoc.run_plans(run, assoc.start_summary)) }}
    {% endif %}
    {{ return(assoc.summary_of(run, none, advice_sql=
        "coalesce(advice, " ~ assoc.standing_advice(run) ~ ")"
    )) }}
{% endmacro %}


{# Advice that stays true whatever the tables come to hold, as an expression. #}
{% macro standing_advice(run) -%}
    case when not exists (select 1 from {{ run.rules }}) then {{
        assoc.text_literal("No rule meets the thresholds: lower `min_confidence` or `min_lift`.")
    }} end
{%- endmacro %}
