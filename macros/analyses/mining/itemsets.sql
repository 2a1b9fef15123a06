{# Mine run.source.
   Result: {itemsets, run}, the queries for the itemsets table and for the run record, and
           bad_data if null_rows asks for it. #}
{% macro start_itemsets(run, answers) %}
    {% set settings = run.settings %}
    {% do assoc.check_series(settings) %}
    {# Whether an itemset at the size cap is closed or maximal shows only one level higher. #}
    {% do run.update({
        "support": settings, "depth": settings.max_size + (0 if settings.itemsets == "all" else 1)
    }) %}
    {{ return(assoc.call_phases(run, [assoc.describe_source, assoc.start_questions]
        + ([assoc.start_mined_part] if settings.holdout else [])
        + [assoc.start_segments,
           assoc.start_top_k if settings.get("top_k") else assoc.start_search],
        assoc.check_itemsets
    )) }}
{% endmacro %}


{% macro start_mined_part(run, answers) %}
    {% do run.update({"whole": assoc.current_lines(run), "part": "mined"}) %}
    {{ return(assoc.start_part(run, answers)) }}
{% endmacro %}


{% macro check_itemsets(run, answers) %}
    {% set steps = [assoc.read_step("ids", assoc.distinct_ids(run))] %}
    {% if run.levels | length < 2 or not run.levels[1].itemsets %}
        {% do steps.append(assoc.read_step("commonest", assoc.commonest_counts(run))) %}
    {% endif %}
    {{ return(assoc.continue_with(assoc.finish_itemsets, steps)) }}
{% endmacro %}


{% macro finish_itemsets(run, answers) %}
    {% if answers.ids[0].id_count != run.levels | sum(attribute="itemsets") %}
        {{ return(assoc.refuse(assoc.collision_message("itemsets"))) }}
    {% endif %}

    {% set advice = "commonest" in answers and assoc.support_advice(run, answers.commonest[0]) %}
    {% set found = {
        "itemsets": assoc.all_itemsets(run), "run": assoc.run_record(run, advice or none)
    } %}
    {% if "bad_data" in run.source_tables %}
        {% do found.update({"bad_data": assoc.bad_data_of(run)}) %}
    {% endif %}
    {% if run.settings.holdout %}
        {% do run.update({"found": found}) %}
        {{ return(assoc.start_holdout(run, answers)) }}
    {% elif run.callers %}
        {# The caller goes on with the source. #}
        {{ return(assoc.finish_with(run, found)) }}
    {% endif %}
    {% set levels = assoc.numbered("level_#", run.levels | length).split(", ") %}
    {{ return(assoc.finish_with(
        run, found, assoc.tidy_steps(run, keep=levels + ["bad_data", run.get("segments_name")])
    )) }}
{% endmacro %}


{% macro distinct_ids(run) %}
select count(*) as id_count
from (
    select distinct itemset_id{{ ", segment_id" if run.segments }}
    from ({{ assoc.level_ids(run) }}) as ids
) as distinct_ids
{% endmacro %}
