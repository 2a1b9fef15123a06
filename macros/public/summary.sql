{# The body of a model that sums up an analysis.
   Output: the summary table.
   Grain:  one row. #}
{% macro summary(itemsets, rules) %}
    {% if not execute %}
        {% do assoc.resolve_settings(kwargs, ["rules"]) %}
        {{ return("") }}
    {% endif %}
    {% set rule_record = assoc.rule_record_of(rules, "rules") %}
    {% do assoc.check_same_settings(kwargs, ["rules"], rule_record.settings) %}
    {% set run = assoc.rules_run(itemsets, rule_record.settings) %}
    {% do run.update({
        "rules": rules | string,
        "rule_record": rule_record.relation,
        "output": assoc.origin_of(itemsets, "itemsets").relation.without_identifier().render(),
    }) %}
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
