{# Where stored sequences end in customers' histories, for next_visit_stage. Its work table ends_k
   has those of k elements.
   Columns: sequence_id, customer, moment, and began, the latest moment at which a match that ends
            there can begin.
   Grain:   one row per sequence, customer and end. #}

{% macro element_moments(stage, matched) %}
select matches.pattern_id as sequence_id, visits.customer, visits.moment, visits.moment as began
from {{ assoc.per_basket(stage.index, matched.found) }} as matches
inner join {{ stage.visits.table }} as visits
    on visits.customer = matches.basket_1 and visits.visit = matches.basket_2
{% endmacro %}


{# Only sequences that lead to a longer one are followed. Without limits on time, the first end of
   the elements before leads wherever a later one does. #}
{% macro chained_ends(stage, length) %}
{% set sequences, ends = stage.stored.sequences, assoc.work_table(stage, "ends_" ~ (length - 1)) %}
select steps.sequence_id, ends.customer, found.moment, max(ends.began) as began
from {{ sequences }} as steps
inner join {{ ends if stage.visits.is_timed else
    "(select sequence_id, customer, min(moment) as moment, min(began) as began from " ~ ends
    ~ " group by sequence_id, customer)" }} as ends on ends.sequence_id = steps.antecedent_id
inner join {{ assoc.work_table(stage, "ends_1") }} as found
    on found.sequence_id = steps.consequent_id
    and found.customer = ends.customer
    and {{ assoc.follows_in_time(stage.visits.spans) }}
where steps.sequence_id in (select antecedent_id from {{ sequences }} as longer)
group by steps.sequence_id, ends.customer, found.moment
{% endmacro %}


{# A sequence's last end is also the one that began last, so no other can be open if it is not.
   Output: sequence_id, customer, moment.
   Grain:  one row per sequence and customer whose next visit can still follow it in time. #}
{% macro open_ends(stage) %}
{% set spans = stage.visits.spans %}
select ends.sequence_id, ends.customer, ends.moment
from (
    select sequence_id, customer, max(moment) as moment, max(began) as began
    from {{ assoc.of_all_sizes(stage, "ends", range(1, stage.longest + 1)) }} as all_ends
    group by sequence_id, customer
) as ends
inner join (
    select customer, max(moment) as moment from {{ stage.visits.table }} as visits
    group by customer
) as latest on latest.customer = ends.customer
{% for name, start in {"max_gap": "moment", "window": "began"}.items()
    if spans[name] is not none %}
    and latest.moment - ends.{{ start }} < {{ spans[name] }}
{% endfor %}
{% endmacro %}


{# Output: customer, code (an item's id), offer_rank.
   Grain:  one row per customer and item that a rule offers them. #}
{% macro next_visit_offers(stage) %}
select ends.customer, offers.code, min(offers.offer_rank) as offer_rank
from {{ assoc.work_table(stage, "open_ends") }} as ends
inner join (
    select pattern_id, {{ assoc.item_id("item") }} as code, offer_rank from {{ stage.offers.table }}
) as offers on offers.pattern_id = ends.sequence_id
left join (
    select customer, {{ assoc.item_id(assoc.element_at("items", 1)) }} as code, moment
    from (
        select sequence_id, customer, max(moment) as moment
        from {{ assoc.work_table(stage, "ends_1") }}
        group by sequence_id, customer
    ) as last_ends
    inner join {{ assoc.work_table(stage, "elements") }} as elements
        on elements.pattern_id = last_ends.sequence_id and elements.set_size = 1
) as bought on bought.customer = ends.customer and bought.code = offers.code
where bought.moment is null or bought.moment <= ends.moment
group by ends.customer, offers.code
{% endmacro %}


{# Output: the customer's part of the basket key, offer_rank, rank.
   Grain:  one row per customer and item among their best `top`. #}
{% macro next_visit_picks(stage) %}
{% set key = assoc.key_names(stage.opened.lines)[:-1] | join(", ") %}
{% set customers = "(select distinct " ~ key ~ ", customer from " ~ stage.visits.key_table ~ ")" %}
{% set top = stage.opened.settings.top %}
{% set candidates %}
    {{ assoc.next_visit_offers(stage) }}
    {% if stage.offers.popular %}
    union all
    select customer, {{ assoc.item_id("item") }}, offer_rank
    from {{ customers }} as customers
    cross join {{ stage.offers.popular }} as popular
    where popular.place <= {{ top }}
    {% endif %}
{% endset %}
select {{ key }}, offer_rank, rank
from ({{ assoc.best_offers(candidates, "customer", top) }}) as picks
inner join {{ customers }} as customers on customers.customer = picks.customer
{% endmacro %}
