{# A search counts the levels of run.lines, for the items of run.item_lines, at run.support and up
   to run.depth. If run.wanted names a relation of itemset ids, it counts only those.
   Result: none. It leaves run.levels, run.min_count, run.basket_count and the level tables. #}

{% macro start_search(run, answers) %}
    {% set start = assoc.start_anchored if assoc.anchors(run.settings) else assoc.start_levels %}
    {{ return(start(run, answers)) }}
{% endmacro %}


{# Search at another count than the settings give, in place of any earlier search. #}
{% macro search_at(run, count, then, search=none, steps=[]) %}
    {% do run.update({"support": {"min_count": count}, "levels": [], "base": none}) %}
    {{ return(assoc.call_phase(
        run, search or assoc.start_levels, then,
        steps + assoc.tidy_steps(run, keep=run.source_tables)
    )) }}
{% endmacro %}


{# Store a query as a work table that outlasts searches.
   Output: {table, steps}. #}
{% macro kept_table(run, name, select) %}
    {% set numbered = name ~ "_" ~ run.source_tables | length %}
    {% do run.source_tables.append(numbered) %}
    {{ return({
        "table": assoc.work_table(run, numbered), "steps": assoc.create_steps(run, numbered, select)
    }) }}
{% endmacro %}


{# Steps that make a query the run's lines, and count their items anew. #}
{% macro narrowing_steps(run, select) %}
    {% set lines = assoc.kept_table(run, "lines", select) %}
    {% set counts %}
    select earlier.item, counts.line_count
        {{ ", earlier.label, earlier.segment_id, earlier.min_count" if run.segments }}
    from (select item, count(*) as line_count from {{ lines.table }} group by item) as counts
    inner join {{ run.item_lines }} as earlier on earlier.item = counts.item
    {% endset %}
    {% set item_lines = assoc.kept_table(run, "item_lines", counts) %}
    {% do run.update({"lines": lines.table, "item_lines": item_lines.table}) %}
    {{ return(lines.steps + item_lines.steps) }}
{% endmacro %}


{# What a narrower search changes, to be put back with run.update. #}
{% macro current_lines(run) %}
    {% set state = {} %}
    {% for name in ("lines", "item_lines", "basket_keys", "basket_count", "segments") %}
        {% do state.update({name: run[name]}) %}
    {% endfor %}
    {{ return(state) }}
{% endmacro %}


{# Count only the itemsets of a relation, which must hold every subset of each. #}
{% macro want(run, itemsets) %}
    {% do run.update({"wanted": itemsets}) %}
    {% set id = assoc.item_id(assoc.item_label(run)) %}
    {% do run.update({"item_lines":
        "(select * from " ~ run.item_lines ~ " as all_items where " ~ assoc.is_wanted(run, id) ~ ")"
    }) %}
{% endmacro %}


{% macro is_wanted(run, id) -%}
    {{ id }} in (select itemset_id from {{ run.wanted }} as wanted_itemsets)
{%- endmacro %}
