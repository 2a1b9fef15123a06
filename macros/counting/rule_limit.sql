{# A search whose itemsets will all be split into rules stops as soon as a sample shows that those
   so far, with the levels of a forecast (see forecast.sql), give too many. rules/stage.sql has the
   last word, so where a sample is close to the limit the search goes on. #}

{# Constraints keep only some of the rules, and top_k and a budget bound them anyway.
   Input: rows of (size, itemsets) for the levels that are not counted yet. #}
{% macro may_split_too_much(stage, ahead) %}
    {% set settings = stage.settings %}
    {{ return(
        settings.get("splits_itemsets")
        and not (stage.budget or settings.top_k or assoc.required_items(settings))
        and assoc.rule_bound(settings, stage.levels + ahead).rules
            > assoc.current_limit(stage, "max_rules")
    ) }}
{% endmacro %}


{# A recount has no limits. Input: the number of the next level's candidates. #}
{% macro needs_rule_sample(stage, candidates) %}
    {% if stage.wanted %}
        {{ return(false) }}
    {% endif %}
    {% set size = stage.levels | length %}
    {% set ahead = [{"size": size + 1, "itemsets": candidates}]
        if assoc.splits_ahead(stage, candidates) else [] %}
    {{ return(
        size != stage.split_size and size <= stage.settings.max_size
        and assoc.may_split_too_much(stage, ahead)
    ) }}
{% endmacro %}


{% macro splits_ahead(stage, candidates) %}
    {% set size = stage.levels | length %}
    {{ return(
        size > 1 and size < stage.settings.max_size
        and candidates > assoc.most_unforeseen_candidates()
    ) }}
{% endmacro %}


{% macro start_rule_sample(stage, totals, candidates) %}
    {{ return(assoc.sample_rules(stage,
        assoc.new_sample_steps(stage, "next", totals) if assoc.splits_ahead(stage, candidates)
        else []
    )) }}
{% endmacro %}


{# A forecast's sample is made of whole families, and can be off by a tenth. So it counts for less,
   and only a clear excess stops the search. #}
{% macro sample_rules(stage, steps=[]) %}
    {% set selects = [] %}
    {% do stage.update({"split_size": stage.levels | length}) %}
    {% for level in stage.levels[1:] %}
        {% set scale = 1 + level.itemsets // 50000 %}
        {% set sample = "(select * from " ~ level.table ~ " where "
            ~ assoc.lane_of("itemset_id", scale) ~ " = 0) as sampled" %}
        {% do selects.append(assoc.sampled_confident_items(stage, sample, level.size, scale)) %}
    {% endfor %}
    {% for level in (stage.forecast.levels if stage.forecast else [])
        if level.size <= stage.settings.max_size %}
        {% set scale = 0.8 * level.scale / assoc.forecast_margin(stage, level.size) %}
        {% do selects.append(
            assoc.sampled_confident_items(stage, level.table, level.size, scale)
        ) %}
    {% endfor %}
    {{ return(assoc.continue_with(assoc.check_rule_sample, steps + [
        assoc.read_step("sample", selects | join(" union all ") ~ " order by size")
    ])) }}
{% endmacro %}


{# Where an antecedent is larger than any counted itemset, its rarest items stand in for it. They
   are in at least as many baskets, so that can only miss rules.
   Input:  some rows of the level table of a size, and the number for which each stands.
   Output: the rows of confident_items for that size. #}
{% macro sampled_confident_items(stage, sample, size, scale) %}
{% set known = stage.levels[:size - 1] | last %}
select {{ size }} as size, movable, floor({{ scale }} * count(*)) as itemsets
from (
    select count(*) as movable
    from ({{ assoc.subsets_of({"table": sample, "size": size}, known.size) }}) as subsets
    inner join {{ known.table }} as antecedent on antecedent.itemset_id = subsets.subset_id
    where {{ assoc.is_confident("subsets.basket_count", stage.settings) }}
    group by subsets.itemset_id
) as confident
group by movable
{% endmacro %}


{# The samples of the levels so far are off by about a hundredth. A margin on each side keeps the
   refusal and its advice both true. Later levels are underestimated, so are never advised. #}
{% macro check_rule_sample(stage, answers) %}
    {% set limit = stage.settings.max_rules %}
    {% set bound = assoc.rule_bound(dict(stage.settings, max_rules=limit / 1.05), answers.sample) %}
    {% if bound.rules > 1.05 * assoc.current_limit(stage, "max_rules") %}
        {{ return(assoc.refuse_itemsets(stage, {
            "finding": "The itemsets up to size " ~ answers.sample[-1].size ~ " split into about "
                ~ assoc.thousands(bound.rules) ~ " rules, over the limit of "
                ~ assoc.thousands(limit),
            "limit": "max_rules",
            "size": [bound.fitting_size, stage.levels | length] | min,
        })) }}
    {% endif %}
    {{ return(assoc.resume_after_sample(stage)) }}
{% endmacro %}
