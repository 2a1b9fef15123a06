{# The candidates for findings are the rules that stand out from chance. #}

{# Among all rules that were possible, chance would make one stand out in at most this share of
   runs. #}
{% macro finding_alpha() %}
    {{ return(0.05) }}
{% endmacro %}


{# Output: the columns of the rules table.
   Grain:  one row per rule that stands out. Under a target, that may be in either direction. #}
{% macro standing_out(stage, record) %}
{% set settings, items = stage.settings, record.row.item_count %}
select *
from {{ assoc.target_rules(stage, record) if settings.target else stage.stored.rules }} as rules
{% if stage.takes_pairs %}
{% set pairs = [record.row.segment_count * items * (items - 1) / 2, 1] | max %}
where antecedent_size = 1 and consequent_size = 1
    {# The rarer item on the left is the more confident direction. #}
    and antecedent_basket_count <= consequent_basket_count
    and surprise >= ln({{ assoc.double_literal(pairs / assoc.finding_alpha()) }})
{% else %}
where {{ "abs(surprise)" if settings.target else "surprise" }} >= {{ assoc.critical_surprise(
    record.relation, {
        "alpha": assoc.finding_alpha(), "max_size": record.row.max_size,
        "max_antecedent_size": none, "max_consequent_size": none,
    }
) }}
{% endif %}
{% endmacro %}


{# A condition that lowers a value, or raises a rare one, has a low confidence by nature. So these
   rules are made anew, without the thresholds of the rules table. #}
{% macro target_rules(stage, record) -%}
    {% set open = assoc.resolve_settings({
        "min_confidence": 0, "max_consequent_size": 1,
        "min_customers": stage.settings.min_customers,
    }, ["rules"]) -%}
    ({{ assoc.rules_of(
        stage.stored.itemsets, record.relation, assoc.with_mined_settings(open, record),
        stage.largest_size
    ) }})
{%- endmacro %}


{# What choosing among the candidates needs of them. Findings must be distinct within a scope: a
   segment, and under a target one of its values.
   Grain: one row per candidate. #}
{% macro open_candidates(stage) -%}
{% set settings = stage.settings -%}
(
    select
        {{ assoc.id_across_segments(settings, "rule_id", "rules.") }} as rule_key,
        {{ assoc.segment_of(settings, "rules") }}
        {{ assoc.bit_xor(
            "segment_id" if settings.by else assoc.count_literal(0),
            "consequent_id" if settings.target else assoc.count_literal(0)
        ) }} as scope_id,
        {{ assoc.bit_xor("antecedent_id", "consequent_id") }} as itemset_id,
        antecedent_size + consequent_size as set_size,
        antecedent, consequent, antecedent_id, consequent_id, antecedent_size,
        basket_count, confidence, surprise,
        {{ "abs(surprise)" if settings.rank_by == "surprise" else settings.rank_by }} as merit
    from {{ assoc.work_table(stage, "candidates") }} as rules
)
{%- endmacro %}


{# A candidate's merit is the measure that `rank_by` names. Among equals, the more confident rule
   comes first. #}
{% macro finding_order(prefix="") -%}
    {{ prefix }}merit desc, {{ prefix }}confidence desc, {{ prefix }}rule_key
{%- endmacro %}


{# The items that the user asked about, which any number of findings may share. #}
{% macro asked_items(settings) %}
    {% set items = [] %}
    {% for name in assoc.constraint_settings() %}
        {% do items.extend(settings[name] or []) %}
    {% endfor %}
    {{ return(items) }}
{% endmacro %}


{# The open candidates that are not on a page, and share no item with the bundles chosen from it.
   Input: the page's table, and a relation of its chosen rows. #}
{% macro still_open(stage, page, chosen) %}
{% set asked = assoc.asked_items(stage.settings) %}
select candidates.*
from {{ stage.open }} as candidates
left join (
    select rule_key from {{ page }}
    {% for side in ("antecedent", "consequent") %}
    union all
    select members.rule_key
    from ({{ assoc.exploded(stage.open, ["rule_key", "scope_id"], side, "item") }}) as members
    inner join ({{ assoc.exploded(chosen, ["scope_id"], "bundle_items", "item") }}) as taken
        on taken.scope_id = members.scope_id and taken.item = members.item
    {{ "where not " ~ assoc.is_one_of("taken.item", asked) if asked }}
    {% endfor %}
) as closed on closed.rule_key = candidates.rule_key
where closed.rule_key is null
{% endmacro %}
