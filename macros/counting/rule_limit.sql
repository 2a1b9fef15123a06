{# A search whose itemsets will all be split into rules stops as soon as those so far give too many.
   rules/stage.sql has the last word, so where a sample is close to the limit the search
   goes on. #}

{# A recount has no limits. Constraints keep only some of the rules, and top_k and a budget bound
   them anyway. #}
{% macro needs_rule_sample(stage) %}
    {% set settings, size = stage.settings, stage.levels | length %}
    {{ return(
        not stage.wanted and settings.get("splits_itemsets")
        and size != stage.split_size and size <= settings.max_size
        and not (stage.budget or settings.top_k or assoc.required_items(settings))
        and assoc.rule_bound(settings, stage.levels).rules > settings.max_rules
    ) }}
{% endmacro %}


{% macro sample_rules(stage) %}
    {% do stage.update({"split_size": stage.levels | length}) %}
    {% set selects = [] %}
    {% for level in stage.levels[1:] %}
        {% do selects.append(assoc.sampled_confident_items(stage, level)) %}
    {% endfor %}
    {{ return(assoc.continue_with(assoc.check_rule_sample, [
        assoc.read_step("sample", selects | join(" union all ") ~ " order by size")
    ])) }}
{% endmacro %}


{# Output: the rows of confident_items for one level, scaled up from some 50,000 of its itemsets. #}
{% macro sampled_confident_items(stage, level) %}
{% set scale = 1 + level.itemsets // 50000 %}
{% set sample = "(select * from " ~ level.table ~ " where " ~ assoc.lane_of("itemset_id", scale)
    ~ " = 0) as sampled" %}
select {{ level.size }} as size, movable, {{ scale }} * count(*) as itemsets
from (
    select count(*) as movable
    from ({{ assoc.subsets_of({"table": sample, "size": level.size}) }}) as subsets
    inner join {{ stage.levels[level.size - 2].table }} as antecedent
        on antecedent.itemset_id = subsets.subset_id
    where {{ assoc.is_confident("subsets.basket_count", stage.settings) }}
    group by subsets.itemset_id
) as confident
group by movable
{% endmacro %}


{# The sample is off by about a hundredth. A margin on each side keeps the refusal and its advice
   both true. #}
{% macro check_rule_sample(stage, answers) %}
    {% set limit, size = stage.settings.max_rules, stage.levels | length %}
    {% set bound = assoc.rule_bound(dict(stage.settings, max_rules=limit / 1.05), answers.sample) %}
    {% if bound.rules > 1.05 * limit %}
        {{ return(assoc.refuse_itemsets(stage, {
            "finding": "The itemsets up to size " ~ size ~ " split into about "
                ~ assoc.thousands(bound.rules) ~ " rules, over the limit of "
                ~ assoc.thousands(limit),
            "limit": "max_rules",
            "size": bound.fitting_size,
        })) }}
    {% endif %}
    {{ return(assoc.continue_with(
        assoc.next_level, [assoc.read_step("level", assoc.level_totals(stage, size))]
    )) }}
{% endmacro %}
