{# List the baskets of run.source that hold all items of one rule of run.stored.rules.
   Result: {baskets, run}, the queries for their keys and for what was read. #}
{% macro start_evidence(run, answers) %}
    {% if run.settings.rule_id is none %}
        {{ return(assoc.refuse("Name the rule with `rule_id`.")) }}
    {% endif %}
    {% set rule = "(select * from " ~ run.stored.rules
        ~ " as rules where rule_id = " ~ run.settings.rule_id ~ " limit 1)" %}
    {% set items %}
    select {{ assoc.as_text("item") }} as item_text from (
        {{ assoc.exploded(rule, ["rule_id"], "antecedent", "item") }}
        union all
        {{ assoc.exploded(rule, ["rule_id"], "consequent", "item") }}
    ) as members
    {% endset %}
    {{ return(assoc.continue_with(assoc.open_evidence, [assoc.read_step("members", items)])) }}
{% endmacro %}


{% macro open_evidence(run, answers) %}
    {% if not answers.members %}
        {{ return(assoc.refuse("There is no rule with `rule_id` " ~ run.settings.rule_id ~ ".")) }}
    {% endif %}
    {% do run.update({"rule_items": answers.members | map(attribute="item_text") | list}) %}
    {{ return(assoc.call_phases(
        run, [assoc.adopt_stored, assoc.describe_source, assoc.meet_stored_items],
        assoc.finish_evidence
    )) }}
{% endmacro %}


{% macro finish_evidence(run, answers) %}
    {{ return(assoc.finish_with(run, {
        "baskets": assoc.baskets_holding(run, run.rule_items),
        "run": "select " ~ assoc.source_record(run)
    })) }}
{% endmacro %}


{# Output: the basket key as users see it.
   Grain:  one row per basket that holds all these items. #}
{% macro baskets_holding(run, items) %}
select {{ assoc.named_key(run, "usable") }}
from {{ run.lines }} as usable
where {{ assoc.bytewise(assoc.as_text("item")) }} in (
    {% for item in items %}{{ ", " if not loop.first }}{{ assoc.quote_text(item) }}{% endfor %}
)
group by {{ assoc.basket_key(run) }}
having count(distinct item) = {{ items | length }}
{% endmacro %}
