{# The rules that a report shows. A page cannot hold millions, and the strongest alone tend to be
   variations on one group of items, so a `quota` each comes from four lists. Without one, all do.
   Input:  a rules table, and the settings that its itemsets were mined with.
   Output: those of report_segment_cells, rule_id as text, both sides, the counts and measures.
   Grain:  one row per chosen rule, strongest first. #}
{% macro report_rules(rules, settings, quota) %}
    {% set key, lists = assoc.id_across_segments(settings, "rule_id"), [] %}
    {% for list in assoc.report_rule_lists(rules, settings.get("by"), key) if quota %}
        {% do lists.append(
            "select rule_key from (" ~ list ~ " limit " ~ quota ~ ") as list_" ~ loop.index
        ) %}
    {% endfor %}
    {{ return(assoc.report_chosen_rules(rules, settings, lists | join(" union all "))) }}
{% endmacro %}


{# The same for the rules whose keys a query gives, or without one for all. The settings say whether
   the rules are adjusted. #}
{% macro report_chosen_rules(rules, settings, keys) %}
select
    {{ assoc.report_segment_cells(settings.get("by"), "rules") }}
    {{ assoc.as_text("rule_id") }} as id,
    {{ assoc.shown_items(settings, "antecedent") }} as antecedent,
    {{ assoc.shown_items(settings, "consequent") }} as consequent,
    basket_count,
    antecedent_basket_count,
    consequent_basket_count,
    total_basket_count,
    {{ "holdout_basket_count, holdout_antecedent_basket_count," if settings.get("holdout") }}
    {{ "expected_basket_count, surprise," if settings.is_adjusted }}
    support,
    confidence,
    lift
from {{ rules }} as rules
{% if keys %}
where {{ assoc.id_across_segments(settings, "rule_id") }} in ({{ keys }})
{% endif %}
order by {{ assoc.rule_order() }}{{ ", segment_id" if settings.get("by") }}
{% endmacro %}


{# Ordered queries for `key` as rule_key: the strongest rules, the strongest between two items, the
   most frequent, and the best for each item or segment. #}
{% macro report_rule_lists(rules, by, key) %}
    {% set keys = "select " ~ key ~ " as rule_key from " ~ rules ~ " as listed" %}
    {% set strongest = assoc.rule_order() ~ ", rule_key" %}
    {{ return([
        keys ~ " order by " ~ strongest,
        keys ~ " where antecedent_size = 1 and consequent_size = 1 order by " ~ strongest,
        keys ~ " order by basket_count desc, confidence desc, rule_key",
        assoc.report_rules_in_turns(rules, by, key),
    ]) }}
{% endmacro %}


{# Input:  a rules table.
   Output: rule_key.
   Grain:  one row per rule with one item on the right: each such item's best, then each
           one's second best, and so on, common items first. If there are segments, they take the
           turns instead, since a large one would otherwise fill every list. #}
{% macro report_rules_in_turns(rules, by, key) %}
select rule_key
from (
    select
        {{ key }} as rule_key,
        {{ "total_basket_count" if by else "consequent_basket_count" }} as weight,
        row_number() over (
            partition by {{ "segment_id" if by else "consequent_id" }}
            order by {{ assoc.rule_order() }}
        ) as turn
    from {{ rules }} as listed
    where consequent_size = 1
) as turns
order by turn, weight desc, rule_key
{% endmacro %}


{# All rules as the cells of a grid, for a plot that cannot have a dot for each.
   Output: across (twenty times the logarithm of the support), up (forty times the confidence),
           rule_count.
   Grain:  one row per cell that has rules. #}
{% macro report_rule_grid(rules) %}
select across, up, count(*) as rule_count
from (
    select floor(20 * ln(support) / ln(10)) as across, least(floor(40 * confidence), 39) as up
    from {{ rules }} as rules
) as cells
group by across, up
{% endmacro %}


{# Output: row_count.
   Grain:  one row. #}
{% macro report_row_count(relation) %}
select count(*) as row_count from {{ relation }} as counted
{% endmacro %}
