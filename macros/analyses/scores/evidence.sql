{# List the baskets of a source that hold all items of a stored rule. Its tables are baskets, with
   their keys, and run. With several rules, a basket has a row for each, with its rule_id. #}
{% macro evidence_stage() %}
    {{ return(assoc.analysis_stage(assoc.read_rule_items, {
        "rule_items": "The texts of each rule's items, by its id.",
        "index": "The result of index_stage.",
    })) }}
{% endmacro %}


{% macro read_rule_items(stage) %}
    {% if not stage.settings.rule_id %}
        {{ return(assoc.refuse("Name the rule with `rule_id`.")) }}
    {% endif %}
    {% set rule = "(select * from " ~ stage.stored.rules
        ~ " as rules where rule_id in (" ~ stage.settings.rule_id | join(", ") ~ "))" %}
    {% set items %}
    select distinct {{ assoc.as_text("rule_id") }} as id, {{ assoc.as_text("item") }} as item_text
    from (
        {{ assoc.exploded(rule, ["rule_id"], "antecedent", "item") }}
        union all
        {{ assoc.exploded(rule, ["rule_id"], "consequent", "item") }}
    ) as members
    {% endset %}
    {{ return(assoc.continue_with(assoc.open_for_evidence, [assoc.read_step("members", items)])) }}
{% endmacro %}


{% macro open_for_evidence(stage, answers) %}
    {% do stage.update({"rule_items": {}}) %}
    {% for id in stage.settings.rule_id %}
        {% set members = answers.members | selectattr("id", "eq", id | int | string) | list %}
        {% if not members %}
            {{ return(assoc.refuse("There is no rule with `rule_id` " ~ id ~ ".")) }}
        {% endif %}
        {% do stage.rule_items.update({id: members | map(attribute="item_text") | list}) %}
    {% endfor %}
    {{ return(assoc.open_source(stage, assoc.index_rule_items)) }}
{% endmacro %}


{# A rule's items are one pattern, in every segment. #}
{% macro index_rule_items(stage, opened) %}
    {% do stage.update({"opened": opened}) %}
    {% set pattern %}
    {% for id, texts in stage.rule_items.items() %}
    {% set items = [] %}
    {% for text in texts %}{% do items.append(assoc.text_literal(text)) %}{% endfor %}
    {{ "union all" if not loop.first }}
    select
        {{ assoc.count_literal(id) }} as pattern_id,
        {{ assoc.array_of(items | join(", ")) }} as items,
        {{ items | length }} as set_size,
        1 as work
    {% endfor %}
    {% endset %}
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
select {{ assoc.group_key(batch.index) }}, pattern_id from {{ batch.matches }}
{% endmacro %}


{% macro finish_evidence(stage, matched) %}
    {% set lines = stage.index.lines %}
    {{ return(assoc.finish_with({"tables": {
        "baskets": "select " ~ assoc.named_key(lines, "holding")
            ~ (", pattern_id as rule_id" if stage.rule_items | length > 1 else "") ~ " from "
            ~ assoc.per_basket(stage.index, matched.holding) ~ " as holding",
        "run": "select " ~ assoc.source_record(dict(stage.opened, lines=lines)),
    }})) }}
{% endmacro %}
