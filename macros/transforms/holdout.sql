{# Holdout: mine one part of the baskets, and recount the itemsets on the other. A basket's part
   depends on the text of its key alone, so it is the same in every run and on every engine. #}

{# Make one part the run's baskets. Input: run.part, "mined" or "held". Result: none. #}
{% macro start_part(run, answers) %}
    {% set key = assoc.basket_key(run) %}
    {% set keys = assoc.kept_table(run, "keys",
        "select " ~ key ~ " from (select distinct " ~ key
        ~ " from " ~ run.basket_keys ~ " as all_keys) as baskets where "
        ~ assoc.item_id(assoc.key_text(run)) ~ (" < " if run.part == "held" else " >= ")
        ~ (run.settings.holdout * 2 ** 63) | int
    ) %}
    {% do run.update({"basket_keys": keys.table}) %}
    {{ return(assoc.continue_with(assoc.finish_part,
        keys.steps
        + assoc.narrowing_steps(run,
            "select usable.* from " ~ run.lines ~ " as usable inner join " ~ keys.table
            ~ " as part on " ~ assoc.same_basket(run, "part", "usable")
        )
        + [assoc.read_step("baskets", "select count(*) as basket_count from " ~ keys.table)]
    )) }}
{% endmacro %}


{% macro finish_part(run, answers) %}
    {% do run.update({"basket_count": answers.baskets[0].basket_count}) %}
    {% if not run.basket_count %}
        {{ return(assoc.refuse(
            "With so few baskets, `holdout` " ~ run.settings.holdout
            ~ " leaves one part empty; leave it out."
        )) }}
    {% endif %}
    {{ return(assoc.finish_with(run, none)) }}
{% endmacro %}


{# Input: run.found, the result of mining. Result: the same, with the itemsets' holdout counts. #}
{% macro start_holdout(run, answers) %}
    {% set mined = assoc.kept_table(run, "mined", run.found.itemsets) %}
    {% do run.update(run.whole, part="held", recounted=mined.table, prefix="holdout") %}
    {{ return(assoc.call_phase(run, assoc.start_part, assoc.recount_holdout, mined.steps)) }}
{% endmacro %}


{% macro recount_holdout(run, answers) %}
    {{ return(assoc.call_phase(run, assoc.start_recount, assoc.finish_holdout)) }}
{% endmacro %}


{% macro finish_holdout(run, answers) %}
    {{ return(assoc.finish_with(run, dict(run.found, itemsets=run.result))) }}
{% endmacro %}
