{# Mine run.source.
   Result: {itemsets, run}, the queries for the itemsets table and for the run record, and
           bad_data if null_rows asks for it. #}
{% macro start_itemsets(run, answers) %}
    {{ return(assoc.call_phase(run, assoc.describe_source, assoc.search_itemsets)) }}
{% endmacro %}


{% macro search_itemsets(run, answers) %}
    {% set search = assoc.start_top_k if run.settings.get("top_k") else assoc.start_levels %}
    {{ return(assoc.call_phase(run, search, assoc.check_itemsets)) }}
{% endmacro %}


{% macro check_itemsets(run, answers) %}
    {% set steps = [assoc.read_step("ids", assoc.distinct_ids(run))] %}
    {% if run.levels | length < 2 or not run.levels[1].itemsets %}
        {% do steps.append(assoc.read_step("commonest", assoc.commonest_counts(run))) %}
    {% endif %}
    {{ return(assoc.continue_with(assoc.finish_itemsets, steps)) }}
{% endmacro %}


{% macro finish_itemsets(run, answers) %}
    {% if answers.ids[0].id_count | int != run.levels | sum(attribute="itemsets") %}
        {{ return(assoc.refuse(
            "Two itemsets have the same 63-bit id, which happens when different items read the same"
            ~ " as text, or by a very rare chance; rename the items, for example with a prefix."
        )) }}
    {% endif %}

    {% set advice = assoc.support_advice(run, answers.commonest[0]) if "commonest" in answers else none %}
    {% set levels = assoc.numbered("level_#", run.levels | length).split(", ") %}
    {% set selects = {"itemsets": assoc.all_itemsets(run), "run": assoc.run_record(run, advice)} %}
    {% if "bad_data" in run.source_tables %}
        {% do selects.update({"bad_data": assoc.bad_data_of(run)}) %}
    {% endif %}
    {{ return(assoc.finish_with(
        run,
        selects,
        assoc.tidy_steps(run, keep=levels + ["bad_data"])
    )) }}
{% endmacro %}


{% macro distinct_ids(run) %}
select count(distinct itemset_id) as id_count
from (
    {% for level in run.levels %}
    {{ "union all" if not loop.first }}
    select itemset_id from {{ assoc.level_table(run, level.size) }}
    {% endfor %}
) as ids
{% endmacro %}


{# Output: the itemsets table.
   Grain:  one row per frequent itemset. #}
{% macro all_itemsets(run) %}
{% for level in run.levels %}
{{ "union all" if not loop.first }}
select
    itemset_id,
    {{ assoc.sorted_array(assoc.numbered("item_#", level.size)) }} as items,
    cast({{ level.size }} as integer) as set_size,
    basket_count,
    {{ assoc.support("basket_count", run.basket_count) }} as support,
    cast({{ run.basket_count }} as bigint) as total_basket_count
from {{ assoc.level_table(run, level.size) }}
{% endfor %}
{% endmacro %}
