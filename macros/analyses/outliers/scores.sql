{# From the itemsets that a row holds to its scores. Sums are of counts, and divided last. #}

{# The itemsets that rules mention, for when no others are known. #}
{% macro itemsets_in(rules) -%}
    (
        select distinct * from (
            {% for side in ("antecedent", "consequent") %}
            {{ "union all" if not loop.first }}
            select
                {{ side }}_id as itemset_id,
                {{ side }} as items,
                {{ side }}_size as set_size,
                {{ side }}_basket_count as basket_count,
                total_basket_count
            from {{ rules }} as rules
            {% endfor %}
        ) as sides
    )
{%- endmacro %}


{# Output: a table of patterns (see matching/index.sql), with basket_count, total_basket_count and
           rule_count, the number of rules of which it is the antecedent.
   Grain:  one row per itemset. #}
{% macro weighted_itemsets(stage) %}
select
    itemsets.itemset_id as pattern_id,
    itemsets.items,
    itemsets.set_size,
    itemsets.basket_count,
    itemsets.total_basket_count,
    coalesce(numbered_rules.rule_count, 0) as rule_count,
    {{ assoc.support("itemsets.basket_count", "itemsets.total_basket_count") }}
        * (1 + coalesce(numbered_rules.rule_count, 0)) as work
from {{ stage.itemsets }} as itemsets
left join (
    select antecedent_id, count(*) as rule_count
    from {{ assoc.work_table(stage, "numbered_rules") }}
    group by antecedent_id
) as numbered_rules on numbered_rules.antecedent_id = itemsets.itemset_id
{% endmacro %}


{# Output: the group key, count_sum (of the itemsets that it holds), rules_applied.
   Grain:  one row per group of the batch that holds an itemset. #}
{% macro touched_in_batch(batch, context) %}
select
    {{ assoc.group_key(batch.index) }},
    cast(sum(patterns.basket_count) as bigint) as count_sum,
    cast(sum(patterns.rule_count) as bigint) as rules_applied
from {{ batch.matches }} as matches
inner join {{ batch.index.patterns }} as patterns on patterns.pattern_id = matches.pattern_id
group by {{ assoc.group_key(batch.index) }}
{% endmacro %}


{# Output: the group key, rule_number.
   Grain:  one row per group of the batch and rule that it breaks. #}
{% macro broken_in_batch(batch, context) %}
select {{ assoc.group_key(batch.index, "matches.") }}, numbered_rules.rule_number
from {{ batch.spread_matches }} as matches
inner join {{ context.rules }} as numbered_rules
    on numbered_rules.antecedent_id = matches.pattern_id
left join {{ batch.matches }} as consequents
    on {{ assoc.same_group(batch.index, "consequents", "matches") }}
    and consequents.pattern_id = numbered_rules.consequent_id
where consequents.pattern_id is null
{% endmacro %}


{# Output: the group key, count_sum, rules_held, rules_broken, broken_sum, strength (the highest
           confidence of a broken rule), rule_number (the plainest of them).
   Grain:  one row per group that holds an itemset. #}
{% macro group_scores(stage) %}
select
    {{ assoc.group_key(stage.index, "touched.") }},
    touched.count_sum,
    touched.rules_applied - coalesce(breaks.rules_broken, 0) as rules_held,
    breaks.rules_broken,
    breaks.broken_sum,
    breaks.strength,
    breaks.rule_number
from {{ stage.matched.touched }} as touched
left join (
    select
        {{ assoc.group_key(stage.index) }},
        count(*) as rules_broken,
        cast(sum(numbered_rules.basket_count) as bigint) as broken_sum,
        max(numbered_rules.confidence) as strength,
        min(numbered_rules.rule_number) as rule_number
    from {{ stage.matched.broken }} as broken
    inner join {{ assoc.work_table(stage, "numbered_rules") }} as numbered_rules
        on numbered_rules.rule_number = broken.rule_number
    group by {{ assoc.group_key(stage.index) }}
) as breaks on {{ assoc.same_group(stage.index, "breaks", "touched") }}
{% endmacro %}


{# Output: total (the rows that were mined), itemset_count, and usual_sum, the mean count_sum of
           those rows. The last two are null if some frequent itemsets are unknown or cannot be
           checked, since rows that hold only those would seem odd.
   Grain:  one row. #}
{% macro itemset_totals(stage) %}
{% set is_whole = "false" if stage.lacks_itemsets else "true" %}
select
    max(total_basket_count) as total,
    case when {{ is_whole }} then count(*) end as itemset_count,
    case when {{ is_whole }} then {{ assoc.ratio(
        "sum(cast(basket_count as " ~ assoc.wide_type() ~ ") * basket_count)",
        "max(total_basket_count)"
    ) }} end as usual_sum
from {{ stage.index.patterns }}
{% endmacro %}


{# A row's oddness is 1 if it holds no frequent itemset, and 0 from the mean row's sum on. Like a
   broken rule's confidence it runs from 0 to 1, and the greater of the two is the score.
   Output: the stored row's number as basket_1, id_1 ... id_k, its group and scores, is_odd
           (whether oddness is the greater), score.
   Grain:  one row per source row. #}
{% macro scored_rows(stage) %}
{% set ids = assoc.stored_ids(stage) %}
{% set oddness = "greatest(0, coalesce(1 - coalesce(count_sum, 0) / totals.usual_sum, 0))" %}
select
    table_rows.*,
    {% for name in ("count_sum", "rules_held", "rules_broken", "broken_sum") %}
    coalesce({{ name }}, 0) as {{ name }},
    {% endfor %}
    {% for name in stage.index.group_key if name != "basket_1" -%}
        group_scores.{{ name }},
    {%- endfor %}
    rule_number,
    {{ oddness }} > coalesce(strength, 0) as is_odd,
    greatest({{ oddness }}, coalesce(strength, 0)) as score
from (
    select {{ stage.opened.reading.table.row_key }} {% for id in ids %}, {{ id.sql }}{% endfor %}
    from {{ stage.opened.reading.table.rows }}
) as table_rows
left join {{ assoc.per_basket(stage.index, assoc.work_table(stage, "group_scores")) }}
    as group_scores
    on group_scores.basket_1 = table_rows.basket_1
cross join ({{ assoc.itemset_totals(stage) }}) as totals
{% endmacro %}


{# The id columns that the user named, as columns of the work table `rows`. #}
{% macro stored_ids(stage) %}
    {% set ids = [] %}
    {% for column in assoc.id_columns(stage) if stage.settings.id %}
        {% do ids.append(dict(column, sql="id_" ~ loop.index)) %}
    {% endfor %}
    {{ return(ids) }}
{% endmacro %}


{# Output: scored_rows, and rank. Ids break ties, since not every engine keeps rows in order. #}
{% macro row_ranks(stage) %}
    {% set fine = [] %}
    {% for id in assoc.stored_ids(stage) %}
        {% do fine.append((assoc.cell_value(id), "nulls last")) %}
    {% endfor %}
    {{ return(assoc.ranked(
        "(" ~ assoc.scored_rows(stage) ~ ")",
        [("score", "desc"), ("broken_sum", "desc"), ("count_sum", "asc")],
        fine + [("basket_1", "asc")]
    )) }}
{% endmacro %}
