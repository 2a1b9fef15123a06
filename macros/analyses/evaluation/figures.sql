{# How well each method has guessed the hidden items. #}

{# Input:  a query of (the basket key, item, rank) for each method, and a table of tested_lines.
   Output: method, the basket key, rank.
   Grain:  one row per method and basket whose hidden item it offers. #}
{% macro method_hits(methods, tested, lines) %}
{% for name, offers in methods.items() %}
{{ "union all" if not loop.first }}
select {{ assoc.text_literal(name) }} as method, {{ assoc.basket_key(lines, "hidden.") }}, rank
from ({{ offers }}) as offers
inner join {{ tested }} as hidden
    on {{ assoc.same_basket(lines, "hidden", "offers") }} and hidden.item = offers.item
where hidden.place = 1
{% endfor %}
{% endmacro %}


{# Output: method, hit_rate, mean_reciprocal_rank, coverage (the share of all items that is ever
           offered), served (the share of baskets that get an offer).
   Grain:  one row. #}
{% macro method_figures(name, offers, hits, lines) %}
select
    {{ assoc.text_literal(name) }} as method,
    {{ assoc.ratio("hit_count", lines.basket_count) }} as hit_rate,
    {{ assoc.ratio("reciprocals", assoc.count_literal(720720000 * lines.basket_count)) }}
        as mean_reciprocal_rank,
    {{ assoc.ratio("item_count", lines.item_count) }} as coverage,
    {{ assoc.ratio("served_count", lines.basket_count) }} as served
from (
    select
        count(*) as hit_count,
        {# Summed as whole numbers, so that the order of the rows cannot change the last digit. #}
        coalesce(sum({{ assoc.int_divide(assoc.count_literal(720720000), "rank") }}), 0)
            as reciprocals
    from {{ hits }} as hits
    where method = {{ assoc.quote_text(name) }}
) as found
cross join (
    select count(distinct item) as item_count, count(case when rank = 1 then 1 end) as served_count
    from ({{ offers }}) as offers
) as offered
{% endmacro %}


{# Output: method, hit_count, shared_count (its hits that the rules alone have too).
   Grain:  one row per method that has a hit. #}
{% macro matches_with_rules(hits, lines) %}
select hits.method, count(*) as hit_count, count(by_rules.method) as shared_count
from {{ hits }} as hits
left join {{ hits }} as by_rules
    on by_rules.method = 'rules' and {{ assoc.same_basket(lines, "by_rules", "hits") }}
group by hits.method
order by hits.method
{% endmacro %}


{# Whether the rules beat each method that needs none, in sentences. Only the baskets that just one
   of the two gets right tell them apart. This is McNemar's test, at 5%.
   Input: the names of the methods, and the rows of matches_with_rules. #}
{% macro verdict_on_rules(methods, matches, basket_count) %}
    {% set hits = assoc.total(matches | selectattr("method", "eq", "rules"), "hit_count") %}
    {% set outcomes = {} %}
    {% for method, name in {
        "popular": "the bestsellers",
        "recent bestsellers": "the recent bestsellers",
        "own earlier purchases": "the customer's own earlier purchases",
    }.items() if method in methods %}
        {% set rows = matches | selectattr("method", "eq", method) | list %}
        {% set theirs = assoc.total(rows, "hit_count") %}
        {% set differing = hits + theirs - 2 * assoc.total(rows, "shared_count") %}
        {% set outcome = "do no better than" if (hits - theirs) ** 2 <= 3.84 * differing
            else "beat" if hits > theirs else "lose to" %}
        {% do outcomes.setdefault(outcome, []).append(
            name ~ " (" ~ (100 * theirs / basket_count) | round(1) ~ "%)"
        ) %}
    {% endfor %}
    {% set sentences = [
        "The rules find " ~ (100 * hits / basket_count) | round(1) ~ "% of the hidden items."
    ] %}
    {% for outcome, names in outcomes.items() %}
        {% do sentences.append("They " ~ outcome ~ " " ~ names | join(" and ") ~ ".") %}
    {% endfor %}
    {{ return(sentences | join(" ")) }}
{% endmacro %}
