{# Compare rules between segments or periods. Its tables are comparison and run.
   One search finds the itemsets that can be frequent in any group. They are then counted in every
   segment, so that none is missed in a group where it is rare. #}
{% macro compare_stage() %}
    {{ return(assoc.analysis_stage(assoc.open_for_compare, {
        "undated_count": "The number of baskets that have no period, or none.",
        "segment_count": "The number of segments.",
        "against": "The text of the segment to compare with, as the source spells it, or none.",
        "search": "The search for the itemsets.",
        "rule_count": "The number of their rules.",
    })) }}
{% endmacro %}


{% macro open_for_compare(stage) %}
    {% set settings = stage.settings %}
    {% if (settings.time is none) != (settings.period is none)
        or not (settings.by or settings.period) %}
        {{ return(assoc.refuse(
            "Name the groups to compare: give either `by`, or `time` with `period`."
        )) }}
    {% endif %}
    {% do stage.update({"settings": dict(settings, dates_baskets=true)}) %}
    {{ return(assoc.open_source(stage, assoc.find_periods)) }}
{% endmacro %}


{% macro find_periods(stage, opened) %}
    {% do stage.update({"opened": opened}) %}
    {% if not opened.settings.period %}
        {{ return(assoc.survey_segments(stage, {"lines": opened.lines, "undated_count": none})) }}
    {% endif %}
    {{ return(assoc.call_stage(assoc.periods_stage, {"opened": opened}, assoc.survey_segments)) }}
{% endmacro %}


{% macro survey_segments(stage, grouped) %}
    {% do stage.update({
        "opened": dict(stage.opened, lines=grouped.lines), "undated_count": grouped.undated_count
    }) %}
    {% set problem = assoc.name_clash(grouped.lines.segment_columns, assoc.comparison_names()) %}
    {{ return(assoc.refuse(problem) if problem else assoc.continue_with(assoc.check_segments, [
        assoc.read_step("segments", assoc.segment_survey(grouped.lines, stage.settings.against))
    ])) }}
{% endmacro %}


{% macro check_segments(stage, answers) %}
    {% set found, settings = answers.segments[0], stage.opened.settings %}
    {% if stage.opened.lines.is_dry_run %}
        {% do found.update({"segment_count": 2, "against": settings.against}) %}
    {% endif %}
    {% do stage.update({"segment_count": found.segment_count, "against": found.against}) %}
    {% if found.segment_count < 2 %}
        {{ return(assoc.refuse(
            "All baskets are in " ~ found.first_segment ~ ", so there is nothing to compare; "
            ~ ("give a shorter `period`." if settings.period else "check `by`.")
        )) }}
    {% elif settings.against is not none and found.against is none %}
        {{ return(assoc.refuse(
            "No segment is \"" ~ settings.against ~ "\"; give `against` one such as \""
            ~ found.first_segment ~ "\"."
        )) }}
    {% elif not settings.min_support %}
        {{ return(assoc.search_for_compare(stage, assoc.unsegmented(stage.opened.lines))) }}
    {% endif %}
    {# A share that the rest reach, one of their segments reaches too. #}
    {{ return(assoc.call_stage(
        assoc.segments_stage, {"lines": stage.opened.lines, "support": settings},
        assoc.search_for_compare
    )) }}
{% endmacro %}


{# The same lines, with the segment columns as a plain part of the basket key. #}
{% macro unsegmented(lines) %}
    {% set key = lines.segment_columns + (lines.basket_columns or [{"name": "row_number"}]) %}
    {{ return(dict(lines, segment_columns=[], basket_columns=key)) }}
{% endmacro %}


{# Every itemset is tested in every segment, so the more segments, the fewer itemsets by default. #}
{% macro search_for_compare(stage, lines) %}
    {% set budget = [[100, 250000 // stage.segment_count] | max, assoc.itemset_budget()] | min %}
    {% set settings = dict(stage.opened.settings, itemset_budget=budget, skips_sizes=true) %}
    {{ return(assoc.call_search(
        lines, assoc.support_in(lines, settings), settings, assoc.split_for_compare
    )) }}
{% endmacro %}


{% macro split_for_compare(stage, search) %}
    {% do stage.update({"search": search}) %}
    {% set settings = dict(stage.opened.settings, by=none, customer=none, min_confidence=0) %}
    {% set itemsets %}
    select * from (
        select found.*, row_number() over (partition by itemset_id order by basket_count) as repeats
        from ({{ assoc.all_itemsets(search, settings) }}) as found
    ) as numbered
    where repeats = 1
    {% endset %}
    {{ return(assoc.call_rules_of(
        stage, {"itemsets": itemsets, "size_classes": none}, none, settings, assoc.count_compared
    )) }}
{% endmacro %}


{% macro count_compared(stage, rules) %}
    {% set count %}
    select count(*) - {{ assoc.int_divide(
        "count(case when antecedent_size + consequent_size = 2 then 1 end)", 2
    ) }} as rule_count
    from {{ assoc.work_table(stage, "rules") }}
    {% endset %}
    {{ return(assoc.continue_with(assoc.test_compared,
        assoc.create_steps(stage, "rules", rules) + [assoc.read_step("rules", count)]
    )) }}
{% endmacro %}


{% macro test_compared(stage, answers) %}
    {% do stage.update({"rule_count": answers.rules[0].rule_count}) %}
    {% set rows, limit = stage.rule_count * stage.segment_count, stage.settings.max_rules %}
    {% if rows > limit %}
        {{ return(assoc.refuse(
            "Comparing " ~ assoc.thousands(stage.rule_count) ~ " rules in "
            ~ assoc.thousands(stage.segment_count) ~ " groups takes " ~ assoc.thousands(rows)
            ~ " rows, over the limit of " ~ assoc.thousands(limit) ~ "; raise `min_count`, compare"
            ~ " fewer groups, or raise `max_rules`."
        )) }}
    {% endif %}
    {{ return(assoc.call_stage(assoc.group_tests_stage, {
        "lines": stage.opened.lines,
        "itemsets": assoc.work_table(stage, "wanted"),
        "rules": assoc.work_table(stage, "rules"),
        "depth": [stage.search.levels | selectattr("itemsets") | list | length, 2] | max,
        "settings": dict(stage.opened.settings, against=stage.against),
    }, assoc.finish_compare,
        assoc.create_steps(stage, "wanted", assoc.itemsets_in_rules(stage))
    )) }}
{% endmacro %}


{# Output: itemset_id, set_size.
   Grain:  one row per itemset, but for the many single items that are in no pair. #}
{% macro itemsets_in_rules(stage) %}
{% set itemsets = assoc.work_table(stage, "itemsets") %}
select itemset_id, set_size
from {{ itemsets }} as itemsets
where set_size > 1 or itemset_id in (
    select item_id from ({{ assoc.member_ids(itemsets, {}, "= 2") }}) as members
)
{% endmacro %}


{% macro finish_compare(stage, tests) %}
    {% set table = assoc.work_table(stage, "comparison") %}
    {{ return(assoc.finish_with({"tables": {
        "comparison": "select * from " ~ table,
        "run": assoc.comparison_summary(stage, tests.lines, table),
    }}, assoc.create_steps(stage, "comparison", assoc.comparison_of(
        tests, assoc.work_table(stage, "rules"), stage.opened.settings
    )))) }}
{% endmacro %}
