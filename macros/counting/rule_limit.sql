{# A search whose itemsets will all be split into rules stops as soon as a sample shows that those
   so far, with the next level if that is a large one, give too many. rules/stage.sql has the last
   word, so where a sample is close to the limit the search goes on. #}

{# A recount has no limits. Constraints keep only some of the rules, and top_k and a budget bound
   them anyway. Input: the number of the next level's candidates. #}
{% macro needs_rule_sample(stage, candidates) %}
    {% set settings, size = stage.settings, stage.levels | length %}
    {% if stage.wanted or not settings.get("splits_itemsets") or size == stage.split_size
        or size > settings.max_size or stage.budget or settings.top_k
        or assoc.required_items(settings) %}
        {{ return(false) }}
    {% endif %}
    {% set ahead = [{"size": size + 1, "itemsets": candidates}]
        if assoc.splits_ahead(stage, candidates) else [] %}
    {{ return(assoc.rule_bound(settings, stage.levels + ahead).rules > settings.max_rules) }}
{% endmacro %}


{% macro splits_ahead(stage, candidates) %}
    {% set size = stage.levels | length %}
    {{ return(
        size > 1 and size < stage.settings.max_size
        and candidates > assoc.most_unforeseen_candidates()
    ) }}
{% endmacro %}


{# A sample of the next level is made of whole families, and can be off by a tenth. So it counts for
   less, and only a clear excess stops the search. #}
{% macro sample_rules(stage, totals, candidates) %}
    {% set size, steps, selects = stage.levels | length, [], [] %}
    {% do stage.update({"split_size": size}) %}
    {% for level in stage.levels[1:] %}
        {% set scale = 1 + level.itemsets // 50000 %}
        {% set sample = "(select * from " ~ level.table ~ " where "
            ~ assoc.lane_of("itemset_id", scale) ~ " = 0) as sampled" %}
        {% do selects.append(assoc.sampled_confident_items(stage, sample, level.size, scale)) %}
    {% endfor %}
    {% if assoc.splits_ahead(stage, candidates) %}
        {% do steps.extend(assoc.new_sample_steps(stage, "next", totals)) %}
        {% do selects.append(assoc.sampled_confident_items(
            stage, assoc.sample_table(stage), size + 1, 0.8 * stage.forecast.scale
        )) %}
    {% endif %}
    {{ return(assoc.continue_with(assoc.check_rule_sample, steps + [
        assoc.read_step("sample", selects | join(" union all ") ~ " order by size")
    ])) }}
{% endmacro %}


{# Input:  some rows of the level table of a size, and the number for which each stands.
   Output: the rows of confident_items for that size. #}
{% macro sampled_confident_items(stage, sample, size, scale) %}
select {{ size }} as size, movable, floor({{ scale }} * count(*)) as itemsets
from (
    select count(*) as movable
    from ({{ assoc.subsets_of({"table": sample, "size": size}) }}) as subsets
    inner join {{ stage.levels[size - 2].table }} as antecedent
        on antecedent.itemset_id = subsets.subset_id
    where {{ assoc.is_confident("subsets.basket_count", stage.settings) }}
    group by subsets.itemset_id
) as confident
group by movable
{% endmacro %}


{# The samples of the levels so far are off by about a hundredth. A margin on each side keeps the
   refusal and its advice both true. #}
{% macro check_rule_sample(stage, answers) %}
    {% set limit = stage.settings.max_rules %}
    {% set bound = assoc.rule_bound(dict(stage.settings, max_rules=limit / 1.05), answers.sample) %}
    {% if bound.rules > 1.05 * limit %}
        {{ return(assoc.refuse_itemsets(stage, {
            "finding": "The itemsets up to size " ~ answers.sample[-1].size ~ " split into about "
                ~ assoc.thousands(bound.rules) ~ " rules, over the limit of "
                ~ assoc.thousands(limit),
            "limit": "max_rules",
            "size": bound.fitting_size,
        })) }}
    {% endif %}
    {{ return(assoc.resume_after_sample(stage)) }}
{% endmacro %}
