{# Keep the lines of some baskets, and count their items anew. Result: those lines. #}
{% macro narrowing_stage() %}
    {{ return({
        "start": assoc.narrow_lines,
        "arguments": {
            "lines": "All lines.",
            "kept_keys": "A query for the distinct keys of the baskets to keep.",
        },
    }) }}
{% endmacro %}


{% macro narrow_lines(stage) %}
    {% set lines, keys = stage.lines, assoc.work_table(stage, "keys") %}
    {% set kept = assoc.work_table(stage, "lines") %}
    {% set counts %}
    select earlier.item, counts.line_count
        {{ ", earlier.label, earlier.segment_id, earlier.min_count" if lines.segments }}
    from (select item, count(*) as line_count from {{ kept }} group by item) as counts
    inner join {{ lines.item_counts }} as earlier on earlier.item = counts.item
    {% endset %}
    {{ return(assoc.continue_with(assoc.finish_narrowing,
        assoc.create_steps(stage, "keys", stage.kept_keys)
        + assoc.create_steps(stage, "lines",
            "select usable.* from " ~ lines.relation ~ " as usable inner join " ~ keys
            ~ " as kept on " ~ assoc.same_basket(lines, "kept", "usable")
        )
        + assoc.create_steps(stage, "item_counts", counts)
        + [assoc.read_step("baskets", "select count(*) as basket_count from " ~ keys)]
    )) }}
{% endmacro %}


{% macro finish_narrowing(stage, answers) %}
    {{ return(assoc.finish_with(dict(
        stage.lines,
        relation=assoc.work_table(stage, "lines"),
        item_counts=assoc.work_table(stage, "item_counts"),
        baskets=assoc.work_table(stage, "keys"),
        basket_count=1 if stage.lines.is_dry_run else answers.baskets[0].basket_count,
    ))) }}
{% endmacro %}
