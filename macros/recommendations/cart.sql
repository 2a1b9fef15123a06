{# One cart at a time. Its few items are constants, so one short query answers it. #}

{# Store what cart_recommendations reads. Result: none. #}
{% macro prepare_carts(run, answers) %}
    {{ return(assoc.call_phase(run, assoc.adopt_stored, assoc.store_cart_offers)) }}
{% endmacro %}


{% macro store_cart_offers(run, answers) %}
    {% set problem = assoc.popular_problem(run) or (run.settings.by
        and "These rules are by segment, which a cart lacks; recommend for a source that has "
        ~ run.settings.by | join(" and ") ~ ".") %}
    {% if problem %}
        {{ return(assoc.refuse(problem)) }}
    {% endif %}
    {% set steps = assoc.stored_offer_steps(run) %}
    {% do steps.extend(assoc.create_steps(run, "members",
        "select pattern_id, set_size, " ~ assoc.bytewise(assoc.as_text("item")) ~ " as item from ("
        ~ assoc.pattern_members(run, run.antecedents) ~ ") as members order by 3"
    )) %}
    {{ return(assoc.finish_with(run, none, steps)) }}
{% endmacro %}


{% macro finish_cart(run, answers) %}
    {% set picks = assoc.cart_recommendations(run, run.settings) %}
    {{ return(assoc.finish_with(run, {
        "recommendations": picks,
        "run": assoc.recommendation_summary(run, "1 as format_version", "(" ~ picks ~ ")", none),
    })) }}
{% endmacro %}


{# Output: a recommendations table without a basket key.
   Grain:  one row per item that is offered for settings.cart. #}
{% macro cart_recommendations(run, settings) %}
{% set in_cart = assoc.is_one_of("item", settings.cart) if settings.cart else "false" %}
{% set candidates %}
    select 0 as cart, item as code, offer_rank
    from {{ run.offers }}
    where not {{ in_cart }} and pattern_id in (
        select pattern_id
        from {{ assoc.work_table(run, "members") }}
        where {{ in_cart }}
        group by pattern_id
        having count(*) = max(set_size)
    )
    {% if run.popular %}
    union all
    select 0, item, offer_rank from {{ run.popular }} where not {{ in_cart }}
    {% endif %}
{% endset %}
select {{ assoc.described_picks(
    run, "(" ~ assoc.best_offers(candidates, "cart", settings.top) ~ ")"
) }}
{% endmacro %}
