{# A run without a support finds the lowest count at which the itemsets with two or more items fit
   a budget. Among any itemsets that are known, the commonest one that no longer fits gives a count
   that is still too low. So the count can rise with each level, and none outgrows the budget. #}

{# A level above max_size is counted only to condense the one below, so it is no result. #}
{% macro has_budget_for(stage, size) %}
    {{ return(stage.budget and size <= stage.settings.max_size) }}
{% endmacro %}


{% macro is_over_budget(stage) %}
    {{ return(
        assoc.has_budget_for(stage, stage.levels | length)
        and assoc.total(stage.levels[1:], "itemsets") > stage.budget
    ) }}
{% endmacro %}


{# The commonest rows of a query with basket_count: one more than fit, to show where to cut. #}
{% macro one_over(select, fitting) %}
    {{ return(
        "select * from (" ~ select ~ ") as uncut order by basket_count desc limit " ~ (fitting + 1)
    ) }}
{% endmacro %}


{% macro within_budget(stage, size, select) %}
    {{ return(
        assoc.one_over(select, stage.budget) if assoc.has_budget_for(stage, size) else select
    ) }}
{% endmacro %}


{# Answers "cutoff" with the number and least count of those rows. #}
{% macro cutoff_of(select, fitting) %}
    {{ return(assoc.read_step("cutoff",
        "select count(*) as itemsets, min(basket_count) as basket_count from ("
        ~ assoc.one_over(select, fitting) ~ ") as commonest"
    )) }}
{% endmacro %}


{# The cutoff for the budget, among the levels so far and any further queries. #}
{% macro cutoff_step(stage, further=[]) %}
    {% set selects = [] %}
    {% for level in stage.levels[1:] %}
        {% do selects.append("select basket_count from " ~ level.table) %}
    {% endfor %}
    {{ return(assoc.cutoff_of((selects + further) | join(" union all "), stage.budget)) }}
{% endmacro %}


{# Cut every level to the new count, if there is one, and go on with the loop. #}
{% macro raise_min_count(stage, answers) %}
    {% set cutoff, steps, counts = assoc.counts_of(answers.cutoff[0]), [], [] %}
    {% set count = cutoff.basket_count + 1 %}
    {% if cutoff.itemsets > stage.budget %}
        {% set earlier = stage.levels | map(attribute="table") | list %}
        {% do stage.update({"min_count": count, "raised_to": count}) %}
        {% for table in earlier %}
            {% do steps.extend(assoc.create_steps(stage, assoc.level_name(stage, loop.index),
                "select * from " ~ table ~ " where basket_count >= " ~ count
            )) %}
        {% endfor %}
    {% endif %}
    {% for level in stage.levels %}
        {% do level.update({"table": assoc.level_table(stage, level.size)}) %}
        {% do counts.append("(select count(*) from " ~ level.table ~ ") as size_" ~ level.size) %}
    {% endfor %}
    {{ return(assoc.continue_with(assoc.resume_levels, steps + [
        assoc.read_step("kept", "select " ~ counts | join(", ")),
        assoc.read_step("level", assoc.level_totals(stage, stage.levels | length)),
    ])) }}
{% endmacro %}


{% macro resume_levels(stage, answers) %}
    {% for level in stage.levels %}
        {% do level.update({"itemsets": answers.kept[0]["size_" ~ level.size]}) %}
    {% endfor %}
    {{ return(assoc.next_level(stage, answers)) }}
{% endmacro %}


{# Where there are many candidates, counting the likeliest ones first often raises the count so far
   that most others are never counted. #}
{% macro needs_trial(stage, size, candidates) %}
    {{ return(
        assoc.has_budget_for(stage, size) and size != stage.tried_size
        and candidates > 5 * stage.budget
    ) }}
{% endmacro %}


{% macro try_candidates(stage, size, totals) %}
    {% set name, previous = "candidates_" ~ size, assoc.level_table(stage, size - 1) %}
    {% set stored = assoc.work_table(stage, "likeliest") %}
    {% set candidate_steps = assoc.uncounted_steps(stage, size, totals) %}
    {% set likeliest %}
    select candidates.*
    from {{ assoc.work_table(stage, name) }} as candidates
    inner join {{ previous }} as parent on parent.itemset_id = candidates.parent_id
    inner join {{ previous }} as sibling on sibling.itemset_id = candidates.sibling_id
    order by least(parent.basket_count, sibling.basket_count) desc, parent.itemset_id, sibling.code
    limit {{ 3 * stage.budget // 2 }}
    {% endset %}
    {% set steps = candidate_steps
        + assoc.create_steps(stage, "likeliest", likeliest)
        + assoc.drop_steps(stage, [name])
        + assoc.passing_steps(stage, name, "select * from " ~ stored) %}
    {% set counted = "select basket_count from (" ~ assoc.counted_candidates(stage, size)
        ~ ") as tried" %}
    {% do stage.update({"tried_size": size}) %}
    {{ return(assoc.continue_with(assoc.raise_min_count,
        steps
        + assoc.as_written([assoc.cutoff_step(stage, [counted])])
        + assoc.drop_steps(stage, [name, "likeliest"])
    )) }}
{% endmacro %}
