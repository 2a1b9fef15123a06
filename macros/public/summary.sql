{# The body of a model that sums up an analysis.
   Output: the summary table.
   Grain:  one row. #}
{% macro summary(itemsets, rules) %}
    {% set given = assoc.resolve_settings(kwargs, ["rules"]) %}
    {% if not execute %}
        {{ return("") }}
    {% endif %}
    {% set arguments = assoc.summary_arguments("itemsets", itemsets, "rules", rules, given) %}
    {% if assoc.may_read([itemsets, rules]) %}
        {{ return(assoc.carry_out(assoc.summary_stage, arguments).summary) }}
    {% endif %}
    {{ return(assoc.summary_of(
        arguments.tables, arguments.output, "coalesce(advice, " ~ assoc.standing_advice(rules) ~ ")"
    )) }}
{% endmacro %}


{# The same for sequences and their rules.
   Output: the sequence_summary table.
   Grain:  one row. #}
{% macro sequence_summary(sequences, rules) %}
    {% set given = assoc.resolve_settings(kwargs, ["sequence_rules"]) %}
    {% if not execute %}
        {{ return("") }}
    {% endif %}
    {% set arguments = assoc.summary_arguments(
        "sequences", sequences, "sequence_rules", rules, given
    ) %}
    {% if assoc.may_read([sequences, rules]) %}
        {{ return(assoc.carry_out(assoc.sequence_summary_stage, arguments)) }}
    {% endif %}
    {{ return(assoc.sequence_summary_of(
        arguments.tables, arguments.output, assoc.standing_advice(rules)
    )) }}
{% endmacro %}


{# A summary needs no settings. Any thresholds that it is given must be those of its rules. #}
{% macro summary_arguments(kind, mined, rule_kind, rules, given) %}
    {% set record = assoc.mining_record(mined, kind) %}
    {% set rule_record = assoc.rule_record_of(rules, rule_kind) %}
    {% for name in ("min_confidence", "min_lift", "top_k", "alpha")
        if name in given.named and given[name] != rule_record.settings.get(name) %}
        {{ assoc.fail(
            "The rules were not made with `" ~ name ~ "` " ~ given[name] ~ "; leave it out, since"
            ~ " a summary takes the settings from its rules."
        ) }}
    {% endfor %}
    {{ return({
        "tables": {
            kind: assoc.table_name(mined),
            "rules": assoc.table_name(rules),
            "record": record.relation,
            "rule_record": rule_record.relation,
        },
        "settings": assoc.with_mined_settings(rule_record.settings, record),
        "output": assoc.origin_of(mined, kind).relation.without_identifier().render(),
    }) }}
{% endmacro %}


{# Advice that stays true whatever the tables come to hold, as an expression. #}
{% macro standing_advice(rules) -%}
    case when not exists (select 1 from {{ assoc.table_name(rules) }}) then {{
        assoc.text_literal("No rule meets the thresholds: lower `min_confidence` or `min_lift`.")
    }} end
{%- endmacro %}
