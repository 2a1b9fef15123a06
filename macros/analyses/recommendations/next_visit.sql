{# Pick each customer's best offers for their next visit, by sequence rules. A rule offers an item
   if the customer's history holds its antecedent, the item has not come since, and the limits on
   time had not run out at their last visit.
   Result: {picks, offers, visit_count}: a relation of (the customer's part of the basket key,
           offer_rank, rank), and the result of offers_stage. #}
{% macro next_visit_stage() %}
    {{ return({
        "start": assoc.offer_sequence_rules,
        "arguments": {
            "opened": "A source whose basket key is a customer and a time.",
            "stored": "{rules, sequences}, the stored tables.",
        },
        "state": {
            "offers": "The result of offers_stage.",
            "visits": "The result of visits_stage.",
            "longest": "The most elements in an antecedent.",
            "index": "The result of index_stage.",
        },
    }) }}
{% endmacro %}


{% macro offer_sequence_rules(stage) %}
    {% set settings = stage.opened.settings %}
    {% do assoc.check_ranking(settings) %}
    {% set rules %}
    (
        select
            rules.*,
            antecedent_customer_count as antecedent_basket_count,
            total_customer_count as total_basket_count,
            {{ assoc.leverage(
                "customer_count", "antecedent_customer_count", "consequent_customer_count",
                "total_customer_count"
            ) }} as leverage
        from {{ stage.stored.rules }} as rules
    )
    {% endset %}
    {{ return(assoc.call_stage(assoc.offers_stage, {
        "rules": rules,
        "popular_counts": settings.fill_popular and assoc.frequent_singles(
            "(select items, set_size, customer_count as basket_count from "
            ~ stage.stored.sequences ~ " as sequences)", {}
        ),
        "settings": settings,
    }, assoc.gather_histories)) }}
{% endmacro %}


{% macro gather_histories(stage, offers) %}
    {% do stage.update({"offers": offers}) %}
    {% set opened = stage.opened %}
    {{ return(assoc.call_stage(assoc.visits_stage, {
        "lines": opened.lines, "reading": opened.reading, "settings": opened.settings
    }, assoc.measure_antecedents)) }}
{% endmacro %}


{% macro measure_antecedents(stage, visits) %}
    {% do stage.update({"visits": visits}) %}
    {% set sequences = stage.stored.sequences %}
    {% set elements %}
    select sequence_id as pattern_id, items, set_size, support as work
    from {{ sequences }} as sequences
    where set_size = 1 or (element_count = 1 and sequence_id in (
        select antecedent_id from {{ sequences }} as longer
        union all
        select consequent_id from {{ sequences }} as longer
    ))
    {% endset %}
    {{ return(assoc.continue_with(assoc.index_elements,
        assoc.create_steps(stage, "elements", elements) + [assoc.read_step("longest",
            "select max(element_count) - 1 as element_count from " ~ sequences ~ " as sequences"
        )]
    )) }}
{% endmacro %}


{# Each visit is a basket, and each element a pattern. #}
{% macro index_elements(stage, answers) %}
    {% do stage.update({"longest": answers.longest[0].element_count or 1}) %}
    {% set lines = stage.opened.lines %}
    {% set visits = assoc.with_other_key(
        lines, "visit_keys.customer as basket_1, visit_keys.visit as basket_2",
        "inner join " ~ stage.visits.key_table ~ " as visit_keys on "
        ~ assoc.same_basket(lines, "visit_keys", "keyed")
    ) %}
    {{ return(assoc.call_stage(assoc.index_stage, {
        "lines": dict(
            visits, basket_columns=lines.basket_columns[-2:], basket_count=stage.visits.visit_count
        ),
        "patterns": assoc.work_table(stage, "elements"),
        "segments": {"by": none},
    }, assoc.match_elements)) }}
{% endmacro %}


{% macro match_elements(stage, index) %}
    {% do stage.update({"index": index}) %}
    {{ return(assoc.call_stage(
        assoc.walk_stage, {"index": index, "outputs": {"found": assoc.all_matches}},
        assoc.pick_for_next_visits
    )) }}
{% endmacro %}


{% macro all_matches(batch, context) %}
select * from {{ batch.matches }}
{% endmacro %}


{% macro pick_for_next_visits(stage, matched) %}
    {% set steps = assoc.create_steps(stage, "ends_1", assoc.element_moments(stage, matched)) %}
    {% for length in range(2, stage.longest + 1) %}
        {% do steps.extend(
            assoc.create_steps(stage, "ends_" ~ length, assoc.chained_ends(stage, length))
        ) %}
    {% endfor %}
    {% do steps.extend(
        assoc.create_steps(stage, "open_ends", assoc.open_ends(stage))
        + assoc.create_steps(stage, "picks", assoc.next_visit_picks(stage))
    ) %}
    {{ return(assoc.finish_with({
        "picks": assoc.work_table(stage, "picks"),
        "offers": stage.offers,
        "visit_count": stage.visits.visit_count,
    }, steps)) }}
{% endmacro %}
