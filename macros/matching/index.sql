{# Find which baskets hold which patterns, such as the antecedents of rules, without comparing each
   basket with each pattern. This stage builds a prefix tree of the patterns and groups the baskets
   (see groups.sql). walk_stage then takes the groups down the tree.
   Result: an index, which is this stage's arguments and state. #}
{% macro index_stage() %}
    {{ return({
        "start": assoc.code_pattern_items,
        "arguments": {
            "lines": "The lines of the baskets.",
            "patterns": "A table of (segment_id if any, pattern_id, items, set_size, work), where"
                ~ " work is the number of rows that the pattern is expected to cause per basket.",
            "segments": "{by, table}: the patterns' segment columns or none, and a table that has"
                ~ " them and segment_id.",
            "watched": "A query of further (segment_id if any, item) that need a code, or none.",
            "sums_money": "Whether each match has the amounts of its items and of its basket.",
            "marks_all": "Whether every group gets the code -1, so that none is missing from held.",
        },
        "state": {
            "known_items": "The table of the coded items.",
            "known": "{item_count, line_count} of those.",
            "depth": "The size of the largest pattern.",
            "work": "The patterns' work in all.",
            "tree": "The table of the prefix tree.",
            "masks": "The number of words in a group's mask, or 0 if each basket is a group.",
            "group_key": "The names of the columns that identify a group.",
            "basket_masks": "With masks, the table that gives each basket's group.",
            "groups": "With masks, the table of the groups.",
            "group_count": "The number of groups.",
        },
    }) }}
{% endmacro %}


{% macro code_pattern_items(stage) %}
    {% do stage.update({"known_items": assoc.work_table(stage, "known_items")}) %}
    {{ return(assoc.continue_with(assoc.build_tree,
        assoc.create_steps(stage, "known_items", assoc.known_items(stage))
        + [
            assoc.read_step("known",
                "select count(*) as item_count, sum(line_count) as line_count from "
                ~ stage.known_items
            ),
            assoc.read_step("patterns",
                "select max(set_size) as depth, sum(work) as work from " ~ stage.patterns
            ),
        ]
        + assoc.cell_code_steps(stage.lines, stage.known_items)
        + assoc.basket_count_steps(stage.lines)
    )) }}
{% endmacro %}


{% macro build_tree(stage, answers) %}
    {% do stage.update({
        "lines": assoc.counted(stage.lines, answers),
        "known": assoc.counts_of(answers.known[0]),
        "depth": answers.patterns[0].depth or 1,
        "work": answers.patterns[0].work or 0,
        "tree": assoc.work_table(stage, "tree"),
    }) %}
    {{ return(assoc.continue_with(assoc.finish_index,
        assoc.create_steps(stage, "paths", assoc.pattern_paths(stage))
        + assoc.create_steps(stage, "tree", assoc.prefix_tree(stage))
        + assoc.group_steps(stage, answers.get("cells"))
    )) }}
{% endmacro %}


{% macro finish_index(stage, answers) %}
    {% do stage.update({
        "group_count": answers.groups[0].group_count if stage.masks else stage.lines.basket_count
    }) %}
    {{ return(assoc.finish_with(assoc.fields_of(stage))) }}
{% endmacro %}
