{# Pair the items of stored rules with those of a source: by their exact text, or else by their
   plain spelling, since results of format version 1 can have items such as 101.0 and flag=True.
   The source's lines then take the stored spelling, so later stages need not know of it.
   Result: none. It leaves run.item_pairs, and run.mismatch, which is advice or none. #}
{% macro meet_stored_items(run, answers) %}
    {% set stored = assoc.kept_table(run, "stored_items", assoc.stored_spellings(run)) %}
    {% set pairs = assoc.kept_table(run, "item_pairs", assoc.item_pairs(run, stored.table)) %}
    {% do run.update({"item_pairs": pairs.table}) %}
    {{ return(assoc.continue_with(assoc.take_stored_spellings,
        stored.steps + pairs.steps + [assoc.read_step("overlap", assoc.item_overlap(pairs.table))]
    )) }}
{% endmacro %}


{% macro take_stored_spellings(run, answers) %}
    {% set overlap, item = answers.overlap[0], "coalesce(rule_item, item_text) as item" %}
    {% set fix = "check `item`" if run.settings.shape in ("lines", "list") else "check `shape`" %}
    {% do run.update({"mismatch": assoc.mismatch_advice(overlap, "source", fix)}) %}
    {% if overlap.respelled_count %}
        {% do run.update({
            "lines": "(select " ~ assoc.basket_key(run) ~ ", " ~ item ~ " from " ~ run.lines
                ~ " as usable inner join " ~ run.item_pairs
                ~ " as pairs on pairs.source_item = usable.item)",
            "item_lines": "(select " ~ item ~ ", line_count from " ~ run.item_pairs
                ~ " where item_text is not null)",
        }) %}
    {% endif %}
    {{ return(assoc.finish_with(run, none)) }}
{% endmacro %}


{# Rules that have both 1.0 and 1 were mined from text, in which those are different items.
   Output: rule_item, as text, and plain_item, the text that stands in for it.
   Grain:  one row per stored item. #}
{% macro stored_spellings(run) %}
{% set text = assoc.bytewise(assoc.as_text("item")) %}
with members as (
    {% for side in ("antecedent", "consequent") %}
    {{ "union distinct" if not loop.first }}
    select item from ({{ assoc.exploded(run.stored.rules, ["rule_id"], side, "item") }}) as sides
    {% endfor %}
    {% if "itemsets" in run.stored %}
    union distinct
    select item from ({{ assoc.frequent_singles(run.stored.itemsets, {}) }}) as frequent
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
{% macro item_pairs(run, stored) %}
with source_items as (
    select item as source_item, {{ assoc.bytewise(assoc.as_text("item")) }} as item_text, line_count
    from {{ run.item_lines }} as all_items
    where line_count > 0
)
select sought.rule_item, source_items.source_item, source_items.item_text, source_items.line_count
from (
    select rule_item, coalesce(item_text, plain_item) as sought_text
    from {{ stored }} as stored_items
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


{# Rules that cannot apply would otherwise pass for a finding: all have vanished, or none is broken.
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
