{# List the baskets of a source that hold all items of one stored rule. Its tables are baskets, with
   their keys, and run. #}
{% macro evidence_stage() %}
    {{ return(assoc.analysis_stage(assoc.read_rule_items, {
        "rule_items": "The texts of the rule's items.",
        "index": "The result of index_stage.",
    })) }}
{% endmacro %}


{% macro read_rule_items(stage) %}
    {% if stage.settings.rule_id is none %}
        {{ return(assoc.refuse("Name the rule with `rule_id`.")) }}
    {% endif %}
    {% set rule = "(select * from " ~ stage.stored.rules
        ~ " as rules where rule_id = " ~ stage.settings.rule_id ~ " limit 1)" %}
    {% set items %}
    select {{ assoc.as_text("item") }} as item_text from (
        {{ assoc.exploded(rule, ["rule_id"], "antecedent", "item") }}
        union all
        {{ assoc.exploded(rule, ["rule_id"], "consequent", "item") }}
    ) as members
    {% endset %}
    {{ return(assoc.continue_with(assoc.open_for_evidence, [assoc.read_step("members", items)])) }}
{% endmacro %}


{% macro open_for_evidence(stage, answers) %}
    {% if not answers.members %}
        {{ return(assoc.refuse(
            "There is no rule with `rule_id` " ~ stage.settings.rule_id ~ "."
        )) }}
    {% endif %}
    {% do stage.update({"rule_items": answers.members | map(attribute="item_text") | list}) %}
    {{ return(assoc.open_source(stage, assoc.index_rule_items)) }}
{% endmacro %}


{# The rule's items are the one pattern, in every segment. #}
{% macro index_rule_items(stage, opened) %}
    {% do stage.update({"opened": opened}) %}
    {% set items = [] %}
    {% for text in stage.rule_items %}
        {% do items.append(assoc.text_literal(text)) %}
    {% endfor %}
    {% set pattern = "select 1 as pattern_id, " ~ assoc.array_of(items | join(", "))
        ~ " as items, " ~ items | length ~ " as set_size, 1 as work" %}
    {{ return(assoc.call_stage(assoc.index_stage, {
        "lines": opened.lines, "patterns": assoc.work_table(stage, "pattern"),
        "segments": {"by": none},
    }, assoc.match_rule_items, assoc.create_steps(stage, "pattern", pattern))) }}
{% endmacro %}


{% macro match_rule_items(stage, index) %}
    {% do stage.update({"index": index}) %}
    {{ return(assoc.call_stage(
        assoc.walk_stage, {"index": index, "outputs": {"holding": assoc.matched_groups}},
        assoc.finish_evidence
    )) }}
{% endmacro %}


{% macro matched_groups(batch, context) %}
select {{ assoc.group_key(batch.index) }} from {{ batch.matches }}
{% endmacro %}


{% macro finish_evidence(stage, matched) %}
    {% set lines = stage.index.lines %}
    {{ return(assoc.finish_with({"tables": {
        "baskets": "select " ~ assoc.named_key(lines, "holding") ~ " from "
            ~ assoc.per_basket(stage.index, matched.holding) ~ " as holding",
        "run": "select " ~ assoc.source_record(dict(stage.opened, lines=lines)),
    }})) }}
{% endmacro %}
