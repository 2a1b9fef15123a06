{# A run without a support finds the lowest count at which the sequences with two or more items fit
   a budget, as in counting/budget.sql. Long histories can make even few sequences costly to find,
   so the count also rises until each step's lookups (see limits.sql) fit. #}

{% macro sequence_budget() %}
    {{ return(20000) }}
{% endmacro %}


{# Regular customers soon have every longer sequence of the commonest items. Those would use up the
   budget and crowd out the pairs, so a run looks for them only if a setting asks for it. #}
{% macro with_default_sequence_size(settings) %}
    {% set sizes = ["max_size", "max_elements", "max_element_size"] %}
    {% set is_asked = sizes | select("in", settings.named) | list %}
    {{ return(
        dict(settings, max_size=2) if assoc.has_budget(settings) and not is_asked else settings
    ) }}
{% endmacro %}


{# How many times over this many lookups would spend the budget. Large sources are allowed more,
   and a search that only holds up a refusal far less. That is not so under limits on time, where
   candidates are thinned by counts well above their true ones, and it would find nothing. #}
{% macro overspending(stage, lookups) %}
    {% set allowed = [300000000, 200 * stage.lines.line_count] | max %}
    {% set share = 0.1 if stage.seeks_count and not stage.visits.is_timed else 1 %}
    {{ return(lookups / (share * allowed) if stage.budget else 0) }}
{% endmacro %}


{# Answers "cutoff" with the highest count at which these tables hold too many sequences. #}
{% macro sequence_cutoff_step(stage, tables) %}
    {% set selects = [] %}
    {% for table in tables %}
        {% do selects.append("select customer_count as basket_count from " ~ table ~ " as known") %}
    {% endfor %}
    {{ return(assoc.cutoff_step(dict(stage, levels=[]), selects)) }}
{% endmacro %}


{# Answers "cutoff" with the highest count at which the rows of a table keep more than a share of
   their customers. The share must be below 1. #}
{% macro thinning_step(table, share) %}
    {% set cutoff %}
    select max(customer_count) as basket_count
    from (
        select
            customer_count,
            sum(sum(customer_count)) over (order by customer_count desc) as kept,
            sum(sum(customer_count)) over () as total
        from {{ table }}
        group by customer_count
    ) as counts
    where kept > {{ assoc.double_literal(share) }} * total
    {% endset %}
    {{ return(assoc.read_step("cutoff", cutoff)) }}
{% endmacro %}


{# Joining a level to itself costs about the square of its size. The margin saves further rounds. #}
{% macro thin_last_level(stage, overspending, then) %}
    {{ return(assoc.continue_with(then, [assoc.thinning_step(
        assoc.level_table(stage, stage.levels | length), 0.95 / overspending ** 0.5
    )])) }}
{% endmacro %}


{# Steps that cut the first `depth` levels to the count above the cutoff, and answer "kept". #}
{% macro sequence_cut_steps(stage, answers, depth) %}
    {% set count = assoc.counts_of(answers.cutoff[0]).basket_count + 1 %}
    {% set earlier, steps, counts = dict(stage), [], [] %}
    {% do stage.update({"min_count": count, "raised_to": count}) %}
    {% for size in range(1, depth + 1) %}
        {% do steps.extend(assoc.create_steps(stage, assoc.level_name(stage, size),
            "select * from " ~ assoc.level_table(earlier, size)
            ~ " where customer_count >= " ~ count
        ) + assoc.drop_steps(stage, [assoc.level_name(earlier, size)])) %}
        {% do counts.append(
            "(select count(*) from " ~ assoc.level_table(stage, size) ~ ") as size_" ~ size
        ) %}
    {% endfor %}
    {{ return(steps + [assoc.read_step("kept", "select " ~ counts | join(", "))]) }}
{% endmacro %}


{# Bring the levels up to date, if the steps before have cut them. #}
{% macro note_cut_levels(stage, answers) %}
    {% for count in assoc.counts_of(answers.get("kept", [{}])[0]).values() %}
        {% do stage.levels[loop.index0].update({
            "itemsets": count, "table": assoc.level_table(stage, loop.index)
        }) %}
    {% endfor %}
{% endmacro %}


{% macro cut_items(stage, answers) %}
    {{ return(assoc.index_items(stage,
        assoc.sequence_cut_steps(stage, answers, 1)
        + assoc.drop_steps(stage, ["occurrences_1", "visit_ranges_1"])
        + [assoc.sequence_totals_step(stage, 1)]
    )) }}
{% endmacro %}


{% macro cut_sequence_levels(stage, answers) %}
    {% set size = stage.levels | length %}
    {{ return(assoc.continue_with(assoc.next_sequence_level,
        assoc.sequence_cut_steps(stage, answers, size) + [assoc.sequence_totals_step(stage, size)]
    )) }}
{% endmacro %}


{% macro cut_candidates(stage, answers) %}
    {% set steps = assoc.sequence_cut_steps(stage, answers, stage.levels | length - 1) %}
    {% set kept = "select head, tail, prefix, element, code, is_new, customer_count from "
        ~ assoc.work_table(stage, "candidates") ~ " where customer_count >= " ~ stage.min_count %}
    {{ return(assoc.continue_with(assoc.match_candidates,
        steps
        + assoc.create_steps(stage, "joined", kept)
        + assoc.drop_steps(stage, ["candidates"])
        + assoc.numbering_steps(stage, assoc.work_table(stage, "joined"))
    )) }}
{% endmacro %}


{# The outcome that raises the count before some candidates are matched, or none if they fit.
   Without limits on time, those of several elements already have their true counts. #}
{% macro fit_candidates(stage, totals, lookups) %}
    {% set candidates = assoc.work_table(stage, "candidates") %}
    {% set known = stage.levels[1:-1] %}
    {% set exact = 0 if stage.visits.is_timed else totals.candidates - totals.elements %}
    {% set overspending = assoc.overspending(stage, lookups) %}
    {% if stage.budget and assoc.total(known, "itemsets") + exact > stage.budget %}
        {{ return(assoc.continue_with(assoc.cut_candidates, [assoc.sequence_cutoff_step(stage,
            known | map(attribute="table") | list
            + ["(select * from " ~ candidates ~ " where prefix <> 0)"]
        )])) }}
    {% elif overspending > 1 %}
        {{ return(assoc.continue_with(
            assoc.cut_candidates, [assoc.thinning_step(candidates, 1 / overspending)]
        )) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}
