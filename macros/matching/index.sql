{# Find which baskets hold which patterns, such as the antecedents of rules, without comparing each
   basket with each pattern. Baskets walk down a prefix tree of the patterns, a batch at a time.

   Input:  run.matching, which is {patterns, watched, marks_all, prepare, excess, outputs}.
           patterns:  a table of (segment_id if any, pattern_id, items, set_size, work), where work
                      is the number of rows that the pattern is expected to cause per basket.
           watched:   a query of further (segment_id if any, item) that need a code, or none.
           marks_all: whether every holder gets the code -1, so that none is missing from `held`.
           prepare:   optionally a macro of the run, whose steps follow the coding of the items.
           excess:    optionally a macro of the run and the number of holders, which says why they
                      are too many, or else none.
           outputs:   a mapping of work tables' names to macros of the run. Each gives a query on a
                      batch's work tables held(holder, code) and matches(holder, pattern_id).
   Result: none. It leaves the outputs, the work table known_items, and run.holder (holders.sql). #}
{% macro start_matching(run, answers) %}
    {% set steps = assoc.create_steps(run, "known_items", assoc.known_items(run)) + [
        assoc.read_step("known",
            "select count(*) as item_count, sum(line_count) as line_count from "
            ~ assoc.work_table(run, "known_items")
        ),
        assoc.read_step("patterns",
            "select max(set_size) as depth, sum(work) as work from " ~ run.matching.patterns
        ),
    ] + assoc.cell_code_steps(run, "known_items") %}
    {% if not run.basket_count %}
        {% do steps.append(assoc.read_step("baskets", assoc.count_baskets(run))) %}
    {% endif %}
    {{ return(assoc.continue_with(assoc.gather_holders, steps)) }}
{% endmacro %}


{% macro gather_holders(run, answers) %}
    {% do run.update({"basket_count": run.basket_count or answers.baskets[0].basket_count}) %}
    {% do run.matching.update(assoc.counts_of(answers.known[0])) %}
    {% do run.matching.update({
        "depth": answers.patterns[0].depth or 1, "work": answers.patterns[0].work or 0
    }) %}
    {{ return(assoc.continue_with(assoc.match_batches,
        assoc.create_steps(run, "paths", assoc.pattern_paths(run))
        + assoc.create_steps(run, "tree", assoc.prefix_tree(run))
        + assoc.holder_steps(run, answers.get("cells"))
        + (run.matching.prepare(run) if "prepare" in run.matching else [])
    )) }}
{% endmacro %}


{% macro match_batches(run, answers) %}
    {% set holders = answers.holders[0].holder_count if answers else run.basket_count %}
    {% set excess = run.matching.excess(run, holders) if "excess" in run.matching else none %}
    {% if excess %}
        {{ return(assoc.refuse(excess)) }}
    {% endif %}
    {% set mean_size = run.matching.line_count / run.basket_count %}
    {% set batches = assoc.batch_count(run, holders * (run.matching.work + 3 * mean_size)) %}
    {% set steps = assoc.create_steps(run, "holdings", assoc.batched_holdings(run, batches)) %}
    {% for batch in range(batches) %}
        {% do steps.extend(assoc.create_steps(run, "held", assoc.held_in_batch(run, batch))) %}
        {% set matching = assoc.create_steps(run, "matches", assoc.tree_walk(run)) %}
        {% for name, select in run.matching.outputs.items() %}
            {% do matching.extend(assoc.filling_steps(run, name, select(run), batch)) %}
        {% endfor %}
        {% do steps.extend(assoc.as_written(matching)) %}
        {% do steps.extend(assoc.drop_steps(run, ["held", "matches"])) %}
    {% endfor %}
    {{ return(assoc.finish_with(
        run, none, steps + assoc.drop_steps(run, ["holdings", "paths", "tree"])
    )) }}
{% endmacro %}
