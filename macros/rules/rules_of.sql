{# Input:  an itemsets table with no itemset above largest_size, and its run record.
   Output: the rules table.
   Grain:  one row per rule that meets the settings, and segment. #}
{% macro rules_of(itemsets, record, settings, largest_size) %}
    {% set rules = assoc.confident_rules(itemsets, record, settings, largest_size) %}
    {% if settings.alpha and settings.get("holdout") %}
        {% set rules = assoc.holm_rules(rules, settings) %}
    {% endif %}
    {% if settings.top_k %}
        {% set rules = "select * from (" ~ rules ~ ") as all_rules"
            ~ " order by basket_count desc, confidence desc, rule_id limit " ~ settings.top_k %}
    {% endif %}
    {{ return(rules) }}
{% endmacro %}


{% macro confident_rules(itemsets, record, settings, largest_size) %}
{% set widest = [largest_size - 1, settings.max_antecedent_size or 50] | min %}
{% set deepest = [[largest_size - 1, settings.max_consequent_size or 50] | min, 1] | max %}
{% set compares = assoc.needs_improvement(settings) %}
with {{ assoc.all_splits(itemsets, settings, deepest) }}
{% if compares %}, {{ assoc.general_rules(itemsets, settings, widest) }}{% endif %}
select {{ assoc.rule_cells(settings) }}
from splits
{# This comes first, while the rows are still narrow. #}
{% if compares %}
left join generals
    on generals.antecedent_id = splits.antecedent_id
    and generals.consequent_id = splits.consequent_id
    {{ assoc.and_segment(settings, "generals", "splits") }}
{% endif %}
inner join ({{ assoc.rule_sides(itemsets, settings, widest) }}) as antecedent_counts
    on antecedent_counts.itemset_id = splits.antecedent_id
    {{ assoc.and_segment(settings, "antecedent_counts", "splits") }}
inner join ({{ assoc.rule_sides(itemsets, settings, deepest) }}) as consequent_counts
    on consequent_counts.itemset_id = splits.consequent_id
    {{ assoc.and_segment(settings, "consequent_counts", "splits") }}
{{ assoc.expectation_joins(itemsets, settings, deepest, largest_size) }}
{% if settings.get("holdout") or settings.get("customer") or settings.get("value")
    or settings.get("across") %}
inner join {{ itemsets }} as both_sides_counts
    on both_sides_counts.itemset_id = splits.itemset_id
    {{ assoc.and_segment(settings, "both_sides_counts", "splits") }}
{% endif %}
{% for condition in assoc.rule_conditions(itemsets, record, settings) %}
{{ "where" if loop.first else "and" }} {{ condition }}
{% endfor %}
{% endmacro %}


{% macro split_counts() %}
    {{ return([
        "splits.basket_count", "antecedent_counts.basket_count", "consequent_counts.basket_count",
        "consequent_counts.total_basket_count",
    ]) }}
{% endmacro %}


{% macro rule_cells(settings) %}
    {% set counts = assoc.split_counts() %}
    {% for name in assoc.segment_names(settings.get("by")) %}
    consequent_counts.{{ name }},
    {% endfor %}
    {{ assoc.rule_id("splits.antecedent_id", "splits.consequent_id") }} as rule_id,
    antecedent_counts.side_text || ' => ' || consequent_counts.side_text as rule_text,
    antecedent_counts.items as antecedent,
    consequent_counts.items as consequent,
    splits.antecedent_id,
    splits.consequent_id,
    antecedent_counts.set_size as antecedent_size,
    consequent_counts.set_size as consequent_size,
    {% for name in assoc.rule_counts() %}
    {{ counts[loop.index0] }} as {{ name }},
    {% endfor %}
    {{ assoc.support(counts[0], counts[3]) }} as support,
    {{ assoc.confidence(counts[0], counts[1]) }} as confidence
    {% for name in ["lift", "conviction", "leverage"] + (settings.measures or []) %},
    {{ assoc.split_improvement() if name == "improvement" else assoc[name](*counts) }} as {{ name }}
    {% endfor %},
    {{ assoc.expectation_cells(settings) }}
    {% if settings.get("value") %},
    both_sides_counts.itemset_value,
    both_sides_counts.mean_basket_value,
    both_sides_counts.itemset_value
        * (1 - {{ assoc.split_expectation(settings) }} / splits.basket_count) as excess_value
    {% endif %}
    {% if assoc.has_names(settings) %},
    antecedent_counts.item_names as antecedent_names,
    consequent_counts.item_names as consequent_names
    {% endif %}
    {% if settings.get("holdout") %},
    {{ assoc.recounted_measures("holdout") }}
    {% if settings.alpha or "fisher_p" in (settings.measures or []) %},
    {{ assoc.fisher_p(*assoc.recounts("holdout")) }} as holdout_fisher_p
    {% endif %}
    {% endif %}
{% endmacro %}


{% macro rule_conditions(itemsets, record, settings) %}
    {% set counts, conditions = assoc.split_counts(), [] %}
    {% if settings.min_lift is not none %}
        {% do conditions.append(
            assoc.lift(*counts) ~ " >= " ~ assoc.double_literal(settings.min_lift)
        ) %}
    {% endif %}
    {% for name, id in {"antecedent_item": "antecedent_id", "include_item": "itemset_id"}.items()
        if settings.get(name) %}
        {% do conditions.append(
            "splits." ~ id ~ " in (select itemset_id from (" ~ assoc.members_of(itemsets, none)
            ~ ") as members where " ~ assoc.is_one_of("item", settings[name]) ~ ")"
        ) %}
    {% endfor %}
    {% if settings.get("across") %}
        {% do conditions.append("both_sides_counts.across_count"
            ~ " = antecedent_counts.across_count + consequent_counts.across_count") %}
    {% endif %}
    {% if settings.get("min_size") %}
        {% do conditions.append(
            "antecedent_counts.set_size + consequent_counts.set_size >= " ~ settings.min_size
        ) %}
    {% endif %}
    {% if settings.non_redundant %}
        {% do conditions.append(assoc.split_improvement() ~ " > 0") %}
    {% endif %}
    {% if settings.alpha and not settings.get("holdout") %}
        {% do conditions.append(
            assoc.fisher_p(*counts) ~ " <= (" ~ assoc.critical_p(record, settings) ~ ")"
        ) %}
    {% endif %}
    {% if settings.alpha and assoc.has_expectation(settings) %}
        {% do conditions.append(assoc.is_surprising(record, settings)) %}
    {% endif %}
    {% if settings.get("min_customers") %}
        {% do conditions.append("both_sides_counts.customer_count >= " ~ settings.min_customers) %}
    {% endif %}
    {{ return(conditions) }}
{% endmacro %}


{# The itemsets that can be one side of a rule, with their text, such as {bread, jam}. #}
{% macro rule_sides(itemsets, settings, largest_size) %}
{% set shown = assoc.shown_items(settings, "items") %}
select sides.*, '{' || {{ assoc.joined_text(shown, "', '") }} || '}' as side_text
from {{ itemsets }} as sides
where {{ assoc.rare_condition("set_size <= " ~ largest_size) }}
{% endmacro %}
