{# Find the itemsets of an opened source, with its holdout, segments and item constraints.
   Result: {itemsets, size_classes, record, search}: the result of itemset_tables_stage, the query
           for the run record, and the search behind them. #}
{% macro mining_stage() %}
    {{ return({
        "start": assoc.split_off_holdout,
        "arguments": {"opened": "The result of prepared_stage."},
        "state": {
            "lines": "The lines to mine, before they are put in segments.",
            "search": "The result of the search.",
            "advice": "What to do if it found no pair, or none.",
            "mined": "The result so far.",
        },
    }) }}
{% endmacro %}


{% macro split_off_holdout(stage) %}
    {% if not stage.opened.settings.holdout %}
        {{ return(assoc.split_into_segments(stage, stage.opened.lines)) }}
    {% endif %}
    {{ return(assoc.call_part(stage.opened, false, assoc.split_into_segments)) }}
{% endmacro %}


{% macro call_part(opened, is_held, then, steps=[]) %}
    {{ return(assoc.call_stage(assoc.part_stage, {
        "lines": opened.lines, "holdout": opened.settings.holdout, "is_held": is_held
    }, then, steps)) }}
{% endmacro %}


{% macro split_into_segments(stage, lines) %}
    {% do stage.update({"lines": lines}) %}
    {{ return(assoc.call_stage(
        assoc.segments_stage, {"lines": lines, "support": stage.opened.settings}, assoc.search_lines
    )) }}
{% endmacro %}


{% macro search_lines(stage, lines) %}
    {% set settings = stage.opened.settings %}
    {% if settings.get("top_k") %}
        {{ return(assoc.call_stage(assoc.top_k_stage, {"opened": stage.opened}, assoc.check_ids)) }}
    {% endif %}
    {{ return(assoc.call_search(
        lines, assoc.support_in(lines, settings), settings, assoc.check_ids
    )) }}
{% endmacro %}


{# Whether an itemset at the size cap is closed or maximal shows only one level higher. #}
{% macro call_search(lines, support, settings, then, steps=[]) %}
    {{ return(assoc.call_stage(assoc.search_stage_for(settings), {
        "lines": lines, "support": support, "settings": settings,
        "budget": settings.get("itemset_budget", assoc.itemset_budget())
            if assoc.has_budget(settings) else none,
        "wants_sizes": settings.shape != "table" and not lines.segments
            and not (settings.get("top_k") or settings.get("skips_sizes")),
        "depth": settings.max_size + (0 if settings.itemsets == "all" else 1),
    }, then, steps)) }}
{% endmacro %}


{% macro check_ids(stage, search) %}
    {% do stage.update({"search": search}) %}
    {% set steps = [assoc.read_step("ids", assoc.distinct_ids(search))] %}
    {% if search.levels | length < 2 or not search.levels[1].itemsets %}
        {% do steps.append(assoc.read_step("commonest", assoc.commonest_counts(search.lines))) %}
    {% endif %}
    {{ return(assoc.continue_with(assoc.complete_itemsets, steps)) }}
{% endmacro %}


{% macro distinct_ids(search) %}
select count(*) as id_count
from (
    select distinct itemset_id{{ ", segment_id" if search.lines.segments }}
    from ({{ assoc.level_ids(search) }}) as ids
) as distinct_ids
{% endmacro %}


{% macro complete_itemsets(stage, answers) %}
    {% set opened, search = stage.opened, stage.search %}
    {% if answers.ids[0].id_count != assoc.total(search.levels, "itemsets") %}
        {{ return(assoc.refuse(assoc.collision_message("itemsets"))) }}
    {% endif %}
    {% if "commonest" in answers %}
        {% set advice = assoc.support_advice(opened, search, answers.commonest[0]) %}
        {% do stage.update({"advice": advice}) %}
    {% endif %}
    {{ return(
        assoc.call_itemset_tables(stage.lines, search, opened.settings, assoc.record_mining)
    ) }}
{% endmacro %}


{% macro record_mining(stage, tables) %}
    {% set opened, search = stage.opened, stage.search %}
    {% do stage.update({"mined": dict(
        tables, record=assoc.run_record(opened, search, stage.advice, tables.size_classes),
        search=search,
    )}) %}
    {% if not opened.settings.holdout %}
        {{ return(assoc.finish_with(stage.mined)) }}
    {% endif %}
    {{ return(assoc.call_part(
        opened, true, assoc.recount_holdout,
        assoc.create_steps(stage, "mined", stage.mined.itemsets)
    )) }}
{% endmacro %}


{% macro recount_holdout(stage, lines) %}
    {{ return(assoc.call_stage(assoc.recount_stage, {
        "lines": lines, "itemsets": assoc.work_table(stage, "mined"), "prefix": "holdout"
    }, assoc.finish_holdout)) }}
{% endmacro %}


{% macro finish_holdout(stage, recounted) %}
    {{ return(assoc.finish_with(dict(stage.mined, itemsets=recounted.itemsets))) }}
{% endmacro %}
