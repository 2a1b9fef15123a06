{# Score each row of a table, by its own rules or by stored ones. Its tables are outliers,
   exceptions and run. The result also has id_names, and `breakers`, the query that dbt's test runs
   if the settings have shows_rows. Exceptions are limited only if there is an output for them. #}
{% macro outliers_stage() %}
    {{ return(assoc.analysis_stage(assoc.open_for_outliers, {
        "mined": "The result of mining_stage, if the rules are the table's own.",
        "rules": "The rules table.",
        "itemsets": "The itemsets table.",
        "lacks_itemsets": "Whether some frequent itemsets are unknown or cannot be checked.",
        "advice": "What to say if there are no rules, or if they cannot apply.",
        "places": "The places of the columns that rules expect something of.",
        "slots": "The most items in a consequent.",
        "breaks_per_row": "The mean number of rules that a mined row breaks.",
        "index": "The result of index_stage.",
        "matched": "The tables broken and touched, from walk_stage.",
    })) }}
{% endmacro %}


{% macro open_for_outliers(stage) %}
    {% if stage.settings.by %}
        {{ return(assoc.refuse("These rules are by segment; for outliers, mine without `by`.")) }}
    {% endif %}
    {% if not stage.stored and assoc.has_budget(stage.settings) %}
        {% do stage.update({"settings": assoc.with_outlier_budget(stage.settings)}) %}
    {% endif %}
    {{ return(assoc.open_source(
        stage, assoc.take_stored_rules if stage.stored else assoc.mine_own_itemsets,
        dict(stage.source, skips_empty_rows=stage.source.get("has_empty_rows"))
    )) }}
{% endmacro %}


{% macro take_stored_rules(stage, opened) %}
    {% do stage.update({
        "opened": opened,
        "rules": stage.stored.rules,
        "itemsets": stage.stored.get("itemsets") or assoc.itemsets_in(stage.stored.rules),
        "lacks_itemsets": "itemsets" not in stage.stored or stage.settings.is_constrained,
        "advice": opened.mismatch,
    }) %}
    {{ return(assoc.place_consequents(stage)) }}
{% endmacro %}


{% macro mine_own_itemsets(stage, opened) %}
    {% do stage.update({"opened": opened}) %}
    {{ return(assoc.call_stage(assoc.mining_stage, {"opened": opened}, assoc.split_own_itemsets)) }}
{% endmacro %}


{% macro split_own_itemsets(stage, mined) %}
    {% do stage.update({"mined": mined, "itemsets": assoc.work_table(stage, "itemsets")}) %}
    {% set steps = assoc.create_steps(stage, "itemsets", mined.itemsets)
        + assoc.release_steps(stage, [stage.opened, stage.itemsets]) %}
    {{ return(assoc.call_stage(
        assoc.rules_stage, {"itemsets": stage.itemsets, "settings": stage.settings},
        assoc.keep_own_rules, steps
    )) }}
{% endmacro %}


{# When there are no rules, the advice is in the summary of the run that mined them. #}
{% macro keep_own_rules(stage, rules) %}
    {% do stage.update({"rules": assoc.work_table(stage, "rules")}) %}
    {% set tables = {
        "itemsets": stage.itemsets, "rules": stage.rules, "record": "(" ~ stage.mined.record ~ ")",
        "rule_record": "(" ~ assoc.rule_record(stage.settings) ~ ")",
    } %}
    {{ return(assoc.call_stage(
        assoc.summary_stage, {"tables": tables, "settings": stage.settings}, assoc.keep_own_advice,
        assoc.create_steps(stage, "rules", rules)
    )) }}
{% endmacro %}


{% macro keep_own_advice(stage, summed) %}
    {% do stage.update({"advice": summed.advice}) %}
    {{ return(assoc.place_consequents(stage)) }}
{% endmacro %}


{% macro place_consequents(stage) %}
    {% set problem = assoc.name_clash(
        assoc.id_columns(stage), assoc.outlier_names(stage.settings)
    ) %}
    {{ return(assoc.refuse(problem) if problem else assoc.continue_with(assoc.index_itemsets,
        assoc.create_steps(stage, "expected", assoc.expected_items(stage))
        + [
            assoc.read_step("places",
                "select place, max(slot) as slots, min(item) as item from "
                ~ assoc.work_table(stage, "expected") ~ " group by place"
            ),
            assoc.read_step("breaks", assoc.mean_breaks(stage)),
        ]
    )) }}
{% endmacro %}


{% macro id_columns(stage) %}
    {{ return(stage.opened.reading.roles.id_columns) }}
{% endmacro %}


{% macro index_itemsets(stage, answers) %}
    {% for row in answers.places if row.place is none %}
        {% if not stage.settings.columns %}
            {{ return(assoc.refuse(
                "The rules expect \"" ~ row.item ~ "\", for which the source has no column; give"
                ~ " rules that were mined with `shape` table, or name the `columns` to check."
            )) }}
        {% endif %}
        {% do stage.update({"lacks_itemsets": true}) %}
    {% endfor %}
    {% do stage.update({
        "places": answers.places | map(attribute="place") | select | sort,
        "slots": ([1] + answers.places | map(attribute="slots") | list) | max,
        "breaks_per_row": answers.breaks[0].per_row or 0,
    }) %}
    {{ return(assoc.call_stage(assoc.index_stage, {
        "lines": stage.opened.lines, "patterns": assoc.work_table(stage, "patterns"),
        "segments": {"by": none},
    }, assoc.match_rows,
        assoc.create_steps(stage, "numbered_rules", assoc.numbered_rules(stage))
        + assoc.create_steps(stage, "patterns", assoc.weighted_itemsets(stage))
    )) }}
{% endmacro %}


{% macro match_rows(stage, index) %}
    {% do stage.update({"index": index}) %}
    {% set excess = assoc.is_limited(stage) and assoc.scoring_excess(stage, index.group_count) %}
    {{ return(assoc.refuse(excess) if excess else assoc.call_stage(assoc.walk_stage, {
        "index": index,
        "outputs": {"broken": assoc.broken_in_batch, "touched": assoc.touched_in_batch},
        "context": {"rules": assoc.work_table(stage, "numbered_rules")},
    }, assoc.rank_rows)) }}
{% endmacro %}


{% macro rank_rows(stage, matched) %}
    {% do stage.update({"matched": matched}) %}
    {{ return(assoc.continue_with(assoc.finish_outliers,
        assoc.create_steps(stage, "group_scores", assoc.group_scores(stage))
        + assoc.create_steps(stage, "ranks", assoc.row_ranks(stage))
        + ([assoc.read_step("exceptions", assoc.exception_totals(stage))] if stage.output else [])
    )) }}
{% endmacro %}


{% macro finish_outliers(stage, answers) %}
    {% set totals = stage.output and assoc.counts_of(answers.exceptions[0]) %}
    {% set excess = totals and assoc.exception_excess(stage, totals) %}
    {% if excess and (assoc.is_limited(stage) or stage.settings.explain_top) %}
        {{ return(assoc.refuse(excess)) }}
    {% elif excess %}
        {% do stage.update({
            "settings": dict(stage.settings, explain_top=assoc.fitting_rows(stage, totals))
        }) %}
    {% endif %}
    {# Without this, rules that cannot apply would pass for a clean table. #}
    {% set advice = stage.advice if stage.places or not stage.stored
        else "No stored rule is about these columns: mine them with `shape` table, and a lower"
            ~ " `min_support` or `min_confidence`." %}
    {% if advice and assoc.is_budgeted(stage) and not stage.places %}
        {% set advice = "Without rules, rows are ranked by how unusual their values are. "
            ~ advice %}
    {% endif %}
    {{ return(assoc.finish_with({
        "tables": {
            "outliers": assoc.outlier_rows(stage),
            "exceptions": assoc.exception_rows(stage),
            "run": assoc.outlier_summary(stage, advice),
        },
        "id_names": assoc.id_columns(stage) | map(attribute="name") | list,
        "breakers": assoc.rule_breakers(stage) if stage.settings.get("shows_rows") else none,
    })) }}
{% endmacro %}


{# Thresholds given beside stored rules would silently do nothing. #}
{% macro check_nothing_to_mine(given) %}
    {% for name, spec in assoc.mining_settings().items()
        if given.get(name) is not none and (spec.group != "source" or name == "bins") %}
        {{ assoc.fail("`" ~ name ~ "` is for mining, but `rules` are given; leave one out.") }}
    {% endfor %}
{% endmacro %}
