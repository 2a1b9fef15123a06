{# Score each row of the table run.source, by its own rules or by run.stored.rules. A host that
   will not store the exceptions sets run.stores_exceptions to false, which lifts their limit.
   Result: {outliers, exceptions, run}, the queries for those tables and for their summary. #}
{% macro start_outliers(run, answers) %}
    {% do run.update({"ranks_rows": true}) %}
    {% if "rules" in run.get("stored", {}) %}
        {{ return(assoc.call_phase(run, assoc.adopt_stored, assoc.open_for_stored_rules)) }}
    {% endif %}
    {{ return(assoc.call_phase(run, assoc.start_itemsets, assoc.split_own_itemsets)) }}
{% endmacro %}


{% macro open_for_stored_rules(run, answers) %}
    {% if run.settings.by %}
        {{ return(assoc.refuse("These rules are by segment; for outliers, mine without `by`.")) }}
    {% endif %}
    {% do run.update({
        "rules": run.stored.rules,
        "itemsets": run.stored.get("itemsets") or assoc.itemsets_in(run.stored.rules),
        "thresholds": {"max_size": none, "min_confidence": none},
        "advice": none,
        "lacks_itemsets": "itemsets" not in run.stored or run.settings.get("is_narrowed"),
    }) %}
    {{ return(assoc.call_phases(
        run, [assoc.describe_source, assoc.meet_stored_items], assoc.place_consequents
    )) }}
{% endmacro %}


{% macro split_own_itemsets(run, answers) %}
    {% set itemsets = assoc.kept_table(run, "itemsets", run.result.itemsets) %}
    {% do run.update({
        "itemsets": itemsets.table, "record": "(" ~ run.result.run ~ ")",
        "thresholds": dict(
            run.settings, min_support=assoc.least_support(run), min_count=run.min_count
        ),
    }) %}
    {{ return(assoc.call_phase(run, assoc.start_rules, assoc.keep_own_rules,
        itemsets.steps + assoc.tidy_steps(run, keep=run.source_tables)
    )) }}
{% endmacro %}


{# The summary of the mining has the advice for when there are no rules. #}
{% macro keep_own_rules(run, answers) %}
    {% set rules = assoc.kept_table(run, "rules", run.result) %}
    {% do run.update({"rules": rules.table}) %}
    {{ return(assoc.call_phase(run, assoc.start_summary, assoc.place_consequents, rules.steps)) }}
{% endmacro %}


{% macro place_consequents(run, answers) %}
    {% set problem = assoc.name_clash(run.id_columns, assoc.outlier_names(run.settings)) %}
    {{ return(assoc.refuse(problem) if problem else assoc.continue_with(assoc.match_rows,
        assoc.create_steps(run, "expected", assoc.expected_items(run))
        + [
            assoc.read_step("places",
                "select place, max(slot) as slots, min(item) as item from "
                ~ assoc.work_table(run, "expected") ~ " group by place"
            ),
            assoc.read_step("breaks", assoc.mean_breaks(run)),
        ]
    )) }}
{% endmacro %}


{% macro match_rows(run, answers) %}
    {% for row in answers.places if row.place is none %}
        {% if not run.settings.columns %}
            {{ return(assoc.refuse(
                "The rules expect \"" ~ row.item ~ "\", for which the source has no column; give"
                ~ " rules that were mined with `shape` table, or name the `columns` to check."
            )) }}
        {% endif %}
        {% do run.update({"lacks_itemsets": true}) %}
    {% endfor %}
    {% do run.update({
        "places": answers.places | map(attribute="place") | select | sort,
        "slots": ([1] + answers.places | map(attribute="slots") | list) | max,
        "breaks_per_row": answers.breaks[0].per_row or 0,
        "matching": {
            "patterns": assoc.work_table(run, "patterns"), "watched": none, "marks_all": false,
            "excess": assoc.scoring_excess,
            "outputs": {"broken": assoc.broken_in_batch, "touched": assoc.touched_in_batch},
        },
    }) %}
    {{ return(assoc.call_phase(run, assoc.start_matching, assoc.rank_rows,
        assoc.create_steps(run, "claims", assoc.claims(run))
        + assoc.create_steps(run, "patterns", assoc.weighted_itemsets(run))
    )) }}
{% endmacro %}


{% macro rank_rows(run, answers) %}
    {{ return(assoc.continue_with(assoc.finish_outliers,
        assoc.create_steps(run, "verdicts", assoc.verdicts(run))
        + assoc.create_steps(run, "ranks", assoc.row_ranks(run))
        + ([assoc.read_step("exceptions", assoc.exception_totals(run))]
            if run.get("stores_exceptions", true) else [])
    )) }}
{% endmacro %}


{% macro finish_outliers(run, answers) %}
    {% set excess = "exceptions" in answers
        and assoc.exception_excess(run, assoc.counts_of(answers.exceptions[0])) %}
    {% if excess %}
        {{ return(assoc.refuse(excess)) }}
    {% endif %}
    {{ return(assoc.finish_with(run, {
        "outliers": assoc.outlier_rows(run),
        "exceptions": assoc.exception_rows(run),
        "run": assoc.outlier_summary(run, run.advice or assoc.stored_rule_advice(run)),
    })) }}
{% endmacro %}


{# Without this, rules that cannot apply would pass for a clean table. #}
{% macro stored_rule_advice(run) %}
    {% if not run.places %}
        {{ return(
            "No stored rule is about these columns: mine them with `shape` table, and a lower"
            ~ " `min_support` or `min_confidence`."
        ) }}
    {% endif %}
    {{ return(run.get("mismatch")) }}
{% endmacro %}


{# Thresholds given beside stored rules would silently do nothing. #}
{% macro check_nothing_to_mine(given) %}
    {% for name, spec in assoc.mining_settings().items()
        if given.get(name) is not none and (spec.stage != "source" or name == "bins") %}
        {{ assoc.fail("`" ~ name ~ "` is for mining, but `rules` are given; leave one out.") }}
    {% endfor %}
{% endmacro %}
