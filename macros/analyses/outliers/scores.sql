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


{# Output: a table of patterns (see matching/phases.sql), with basket_count, total_basket_count and
           rule_count, the number of rules of which it is the antecedent.
   Grain:  one row per itemset. #}
{% macro weighted_itemsets(run) %}
select
    itemsets.itemset_id as pattern_id,
    itemsets.items,
    itemsets.set_size,
    itemsets.basket_count,
    itemsets.total_basket_count,
    coalesce(claims.rule_count, 0) as rule_count,
    {{ assoc.support("itemsets.basket_count", "itemsets.total_basket_count") }}
        * (1 + coalesce(claims.rule_count, 0)) as work
from {{ run.itemsets }} as itemsets
left join (
    select antecedent_id, count(*) as rule_count
    from {{ assoc.work_table(run, "claims") }}
    group by antecedent_id
) as claims on claims.antecedent_id = itemsets.itemset_id
{% endmacro %}


{# Output: the holder, count_sum (of the itemsets that it holds), rules_applied.
   Grain:  one row per holder of the batch that holds an itemset. #}
{% macro touched_in_batch(run) %}
select
    {{ assoc.holder_key(run) }},
    cast(sum(patterns.basket_count) as bigint) as count_sum,
    cast(sum(patterns.rule_count) as bigint) as rules_applied
from {{ assoc.work_table(run, "matches") }} as matches
inner join {{ run.matching.patterns }} as patterns on patterns.pattern_id = matches.pattern_id
group by {{ assoc.holder_key(run) }}
{% endmacro %}


{# Output: the holder, claim.
   Grain:  one row per holder of the batch and rule that it breaks. #}
{% macro broken_in_batch(run) %}
{% set matches = assoc.work_table(run, "matches") %}
select {{ assoc.holder_key(run, "matches.") }}, claims.claim
from {{ assoc.spread(run, matches) }} as matches
inner join {{ assoc.work_table(run, "claims") }} as claims
    on claims.antecedent_id = matches.pattern_id
left join {{ matches }} as consequents
    on {{ assoc.same_holder(run, "consequents", "matches") }}
    and consequents.pattern_id = claims.consequent_id
where consequents.pattern_id is null
{% endmacro %}


{# Output: the holder, count_sum, rules_held, rules_broken, broken_sum, strength (the highest
           confidence of a broken rule), claim (the plainest of them).
   Grain:  one row per holder that holds an itemset. #}
{% macro verdicts(run) %}
select
    {{ assoc.holder_key(run, "touched.") }},
    touched.count_sum,
    touched.rules_applied - coalesce(breaks.rules_broken, 0) as rules_held,
    breaks.rules_broken,
    breaks.broken_sum,
    breaks.strength,
    breaks.claim
from {{ assoc.work_table(run, "touched") }} as touched
left join (
    select
        {{ assoc.holder_key(run) }},
        count(*) as rules_broken,
        cast(sum(claims.basket_count) as bigint) as broken_sum,
        max(claims.confidence) as strength,
        min(claims.claim) as claim
    from {{ assoc.work_table(run, "broken") }} as broken
    inner join {{ assoc.work_table(run, "claims") }} as claims on claims.claim = broken.claim
    group by {{ assoc.holder_key(run) }}
) as breaks on {{ assoc.same_holder(run, "breaks", "touched") }}
{% endmacro %}


{# Output: total (the rows that were mined), itemset_count, and usual_sum, the mean count_sum of
           those rows. The last two are null if some frequent itemsets are unknown or cannot be
           checked, since rows that hold only those would seem odd.
   Grain:  one row. #}
{% macro itemset_totals(run) %}
{% set is_whole = "false" if run.get("lacks_itemsets") else "true" %}
select
    max(total_basket_count) as total,
    case when {{ is_whole }} then count(*) end as itemset_count,
    case when {{ is_whole }} then {{ assoc.ratio(
        "sum(cast(basket_count as " ~ assoc.wide_type() ~ ") * basket_count)",
        "max(total_basket_count)"
    ) }} end as usual_sum
from {{ run.matching.patterns }}
{% endmacro %}


{# A row's oddness is 1 if it holds no frequent itemset, and 0 from the mean row's sum on. Like a
   broken rule's confidence it runs from 0 to 1, and the greater of the two is the score.
   Output: the stored row's number as basket_1, id_1 ... id_k, its holder and verdict, is_odd
           (whether oddness is the greater), score.
   Grain:  one row per source row. #}
{% macro scored_rows(run) %}
{% set ids = assoc.stored_ids(run) %}
{% set oddness = "greatest(0, coalesce(1 - coalesce(count_sum, 0) / totals.usual_sum, 0))" %}
select
    table_rows.*,
    {% for name in ("count_sum", "rules_held", "rules_broken", "broken_sum") %}
    coalesce({{ name }}, 0) as {{ name }},
    {% endfor %}
    {% for name in run.holder if name != "basket_1" %}verdicts.{{ name }},{% endfor %}
    claim,
    {{ oddness }} > coalesce(strength, 0) as is_odd,
    greatest({{ oddness }}, coalesce(strength, 0)) as score
from (
    select {{ assoc.basket_row_key(run) }} {% for id in ids %}, {{ id.sql }}{% endfor %}
    from {{ assoc.work_table(run, "rows") }}
) as table_rows
left join {{ assoc.per_basket(run, assoc.work_table(run, "verdicts")) }} as verdicts
    on verdicts.basket_1 = table_rows.basket_1
cross join ({{ assoc.itemset_totals(run) }}) as totals
{% endmacro %}


{# The id columns that the user named, as columns of the work table `rows`. #}
{% macro stored_ids(run) %}
    {% set ids = [] %}
    {% for column in run.id_columns if run.settings.id %}
        {% do ids.append(dict(column, sql="id_" ~ loop.index)) %}
    {% endfor %}
    {{ return(ids) }}
{% endmacro %}


{# Output: scored_rows, and rank. Ids break ties, since not every engine keeps rows in order. #}
{% macro row_ranks(run) %}
    {% set fine = [] %}
    {% for id in assoc.stored_ids(run) %}
        {% do fine.append((assoc.cell_value(id), "nulls last")) %}
    {% endfor %}
    {{ return(assoc.ranked(
        "(" ~ assoc.scored_rows(run) ~ ")",
        [("score", "desc"), ("broken_sum", "desc"), ("count_sum", "asc")],
        fine + [("basket_1", "asc")]
    )) }}
{% endmacro %}
