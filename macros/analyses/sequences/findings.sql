{# Find the distinct findings among sequence rules. Its source is the query of
   standing_sequence_rules, and its one table is sequence_findings.

   Going down those rules, best first, one is a finding unless it shares an item with an earlier
   finding. Each choice depends on those before, so the macros make them. #}
{% macro sequence_findings_stage() %}
    {{ return(assoc.analysis_stage(assoc.read_standing_sequence_rules)) }}
{% endmacro %}


{% macro read_standing_sequence_rules(stage) %}
    {% set standing = "select * from " ~ stage.source.relation ~ " as rules" %}
    {{ return(assoc.continue_with(assoc.choose_sequence_findings,
        assoc.create_steps(stage, "standing", standing)
        + [assoc.read_step("standing",
            "select rule_id, antecedent_id, consequent_id from "
            ~ assoc.work_table(stage, "standing") ~ " order by " ~ assoc.sequence_finding_order()
        )]
    )) }}
{% endmacro %}


{% macro sequence_finding_order() -%}
    surprise desc, confidence desc, rule_id
{%- endmacro %}


{% macro choose_sequence_findings(stage, answers) %}
    {% set chosen, taken = [-1], {} %}
    {% for rule in answers.standing %}
        {% set earlier, later = rule.antecedent_id | string, rule.consequent_id | string %}
        {% if earlier not in taken and later not in taken %}
            {% do chosen.append(rule.rule_id) %}
            {% do taken.update({earlier: true, later: true}) %}
        {% endif %}
    {% endfor %}
    {% set findings %}
    select
        cast(row_number() over (order by {{ assoc.sequence_finding_order() }}) as integer) as rank,
        standing.*
    from {{ assoc.work_table(stage, "standing") }} as standing
    where rule_id in ({{ chosen | join(", ") }})
    {% endset %}
    {{ return(assoc.finish_with({"tables": {"sequence_findings": findings}})) }}
{% endmacro %}


{# Any item may follow any other or itself, so K items make K * K possible rules.
   Input:  a sequence_rules table, and the run record of its sequences.
   Output: finding_text, and the columns of the rules.
   Grain:  one row per rule that stands out from chance. #}
{% macro standing_sequence_rules(rules, record) %}
{% set items = assoc.as_double("greatest(run_record.item_count, 1)") %}
select {{ assoc.sequence_finding_text() }} as finding_text, rules.*
from {{ rules }} as rules
cross join {{ record }} as run_record
where rules.surprise >= ln({{ items }} * {{ items }} / {{ assoc.finding_alpha() }})
{% endmacro %}


{# Input: `rules`, and `run_record`, which has the limits on time as they were given. #}
{% macro sequence_finding_text() -%}
    'Of ' || {{ assoc.count_text("rules.antecedent_customer_count") }}
    || ' customers with ' || {{ assoc.joined_text("rules.antecedent", "' and '") }} || ', '
    || {{ assoc.count_text("rules.customer_count") }}
    || ' (' || {{ assoc.share_text("rules.confidence") }} || ') have '
    || case when rules.antecedent_id = rules.consequent_id then 'it again'
        else {{ assoc.joined_text("rules.consequent", "' and '") }}
    end
    || coalesce(
        ' ' || run_record.min_gap || ' to ' || run_record.max_gap,
        ' at least ' || run_record.min_gap,
        ' at most ' || run_record.max_gap,
        ''
    )
    || ' later' || coalesce(', within ' || run_record.time_window, '')
    || '; chance would give ' || {{ assoc.rounded_text("rules.expected_customer_count") }} || '.'
{%- endmacro %}
