{# Open a source to which stored rules will be applied, and pair their items with its own: by their
   exact text, or else by their plain spelling, since results of format version 1 can have items
   such as 101.0 and flag=True. The lines then take the stored spelling.
   Result: that of source_stage, with item_pairs, a table, and mismatch, which is advice or none. #}
{% macro applied_source_stage() %}
    {{ return({
        "start": assoc.open_applied_source,
        "arguments": {
            "source": "The source, as source_stage takes it.",
            "settings": "The result of adoption_stage.",
            "stored": "{rules, itemsets}, the stored tables. The itemsets may be absent.",
        },
        "state": {"opened": "The result of source_stage."},
    }) }}
{% endmacro %}


{% macro open_applied_source(stage) %}
    {{ return(assoc.call_stage(assoc.source_stage, {
        "source": stage.source, "settings": stage.settings, "stored_rules": stage.stored.rules
    }, assoc.add_applied_products)) }}
{% endmacro %}


{% macro add_applied_products(stage, opened) %}
    {{ return(assoc.call_products(stage, opened, assoc.pair_stored_items)) }}
{% endmacro %}


{% macro pair_stored_items(stage, opened) %}
    {% do stage.update({"opened": opened}) %}
    {{ return(assoc.continue_with(assoc.take_stored_spellings,
        assoc.create_steps(stage, "stored_items", assoc.stored_spellings(stage.stored))
        + assoc.create_steps(stage, "item_pairs",
            assoc.item_pairs(opened.lines, assoc.work_table(stage, "stored_items"))
        )
        + [assoc.read_step("overlap", assoc.item_overlap(assoc.work_table(stage, "item_pairs")))]
    )) }}
{% endmacro %}


{% macro take_stored_spellings(stage, answers) %}
    {% set overlap, pairs = answers.overlap[0], assoc.work_table(stage, "item_pairs") %}
    {% set lines, item = stage.opened.lines, "coalesce(rule_item, item_text) as item" %}
    {% set fix = "check `item`" if stage.settings.shape in ("lines", "list") else "check `shape`" %}
    {{ return(assoc.finish_with(dict(
        stage.opened,
        item_pairs=pairs,
        mismatch=assoc.mismatch_advice(overlap, "source", fix),
        lines=lines if not overlap.respelled_count else dict(
            lines,
            relation="(select " ~ assoc.passed_columns(lines) ~ ", " ~ item ~ " from "
                ~ lines.relation ~ " as usable inner join " ~ pairs
                ~ " as pairs on pairs.source_item = usable.item)",
            item_counts="(select " ~ item ~ ", line_count from " ~ pairs
                ~ " where item_text is not null)",
        ),
    ))) }}
{% endmacro %}


{# Rules that have both 1.0 and 1 were mined from text, in which those are different items.
   Output: rule_item, as text, and plain_item, the text that stands in for it.
   Grain:  one row per stored item. #}
{% macro stored_spellings(stored) %}
{% set text = assoc.bytewise(assoc.as_text("item")) %}
with members as (
    {% for side in ("antecedent", "consequent") %}
    {{ "union distinct" if not loop.first }}
    select item from ({{ assoc.exploded(stored.rules, ["rule_id"], side, "item") }}) as sides
    {% endfor %}
    {% if "itemsets" in stored %}
    union distinct
    select item from ({{ assoc.frequent_singles(stored.itemsets, {}) }}) as frequent
    {% endif %}
),
spelled as (
    select {{ text }} as rule_item, {{ assoc.plain_spelling(text) }} as plain_item from members
)
select
    spelled.rule_item,
    case
        when twins.rule_item is not null and {{ assoc.has_zero_fraction("spelled.rule_item") }}
            then spelled.rule_item
        else spelled.plain_item
    end as plain_item
from spelled
left join spelled as twins on twins.rule_item = spelled.plain_item
{% endmacro %}


{# Output: rule_item (null if only the source has the item); source_item, item_text and line_count
           (null if only the rules have it).
   Grain:  one row per stored item, and per item of the source that matches none. #}
{% macro item_pairs(lines, stored_items) %}
with source_items as (
    select item as source_item, {{ assoc.bytewise(assoc.as_text("item")) }} as item_text, line_count
    from {{ lines.item_counts }} as all_items
    where line_count > 0
)
select sought.rule_item, source_items.source_item, source_items.item_text, source_items.line_count
from (
    select rule_item, coalesce(item_text, plain_item) as sought_text
    from {{ stored_items }} as stored_items
    left join source_items on item_text = rule_item
) as sought
full outer join source_items on source_items.item_text = sought.sought_text
{% endmacro %}


{# Output: what mismatch_advice reads, and respelled_count.
   Grain:  one row. #}
{% macro item_overlap(pairs) %}
select
    count(rule_item) as stored_count,
    count(item_text) as given_count,
    count(rule_item || item_text) as shared_count,
    count(case when rule_item <> item_text then 1 end) as respelled_count,
    min(case when item_text is null then rule_item end) as stored_item,
    min(case when rule_item is null then item_text end) as given_item
from {{ pairs }}
{% endmacro %}


{# Rules that cannot apply would otherwise pass for a finding: all are too rare, or none is broken.
   A small source has few of the rules' items, and a large one many more, so it is the side with
   fewer items that must share a tenth of them.
   Input: {stored_count, given_count, shared_count, stored_item, given_item}. #}
{% macro mismatch_advice(overlap, given, fix) %}
    {% if overlap.shared_count * 10 >= [overlap.stored_count, overlap.given_count] | min %}
        {{ return(none) }}
    {% endif %}
    {{ return(
        "The rules share " ~ ("almost " if overlap.shared_count else "") ~ "no item with the "
        ~ given ~ ": they have items such as \"" ~ overlap.stored_item ~ "\", and it has \""
        ~ overlap.given_item ~ "\"; " ~ fix ~ ", and spell the items alike."
    ) }}
{% endmacro %}
