{# Find the items that the same customers buy, but not together. Its tables are substitutes and run.
   The work tables are described in pairs.sql. #}
{% macro substitutes_stage() %}
    {{ return(assoc.analysis_stage(assoc.open_for_substitutes, {
        "totals": "{basket_count, customer_count, anonymous_count, most_lines}.",
        "min_count": "The least number of baskets of an item that is tested.",
        "tested_count": "The number of pairs of such items.",
    })) }}
{% endmacro %}


{% macro open_for_substitutes(stage) %}
    {% if not stage.settings.customer %}
        {{ return(assoc.refuse(
            "Name the customer column with `customer`, since substitutes share their customers."
        )) }}
    {% endif %}
    {% do stage.update({"settings": dict(stage.settings, takes_one_level=true)}) %}
    {{ return(assoc.open_source(stage, assoc.find_shoppers)) }}
{% endmacro %}


{% macro find_shoppers(stage, opened) %}
    {% do stage.update({"opened": opened}) %}
    {{ return(assoc.call_stage(
        assoc.owners_stage, {"lines": opened.lines}, assoc.gather_purchases
    )) }}
{% endmacro %}


{% macro gather_purchases(stage, owners) %}
    {% set lines, baskets = stage.opened.lines, assoc.work_table(stage, "baskets") %}
    {% set totals %}
    select
        count(*) as basket_count,
        count(distinct customer) as customer_count,
        (select count(*) from {{ owners.table }} as owners where customer_1 is null)
            as anonymous_count,
        (select max(line_count) from {{ lines.item_counts }} as all_items) as most_lines
    from {{ baskets }} as baskets
    {% endset %}
    {{ return(assoc.continue_with(assoc.weigh_habits,
        assoc.create_steps(stage, "baskets", assoc.owned_baskets(lines, owners.table))
        + [assoc.read_step("totals", totals)]
    )) }}
{% endmacro %}


{% macro weigh_habits(stage, answers) %}
    {% set totals, settings = assoc.counts_of(answers.totals[0]), stage.opened.settings %}
    {% if stage.opened.lines.is_dry_run %}
        {% do totals.update({"basket_count": 1}) %}
    {% elif not totals.basket_count %}
        {{ return(assoc.refuse("No basket has a customer; check `customer`.")) }}
    {% endif %}
    {% do stage.update({
        "totals": totals,
        "min_count": assoc.min_count(settings, totals.basket_count, totals.most_lines),
    }) %}
    {{ return(assoc.continue_with(assoc.choose_substitute_count,
        assoc.create_steps(stage, "coded", assoc.grouped_items(stage))
        + assoc.create_steps(stage, "purchases", assoc.purchases(stage))
        + assoc.create_steps(stage, "items", assoc.purchased_items(stage))
        + assoc.create_steps(stage, "habits", assoc.habits(stage))
        + [assoc.read_step("work", assoc.pair_work(stage))]
    )) }}
{% endmacro %}


{# By default the count rises until the customers' pairs of items are few enough to test quickly. #}
{% macro choose_substitute_count(stage, answers) %}
    {% set settings, fitting = stage.opened.settings, namespace(work=0, min_count=none) %}
    {% set budget = [10000000, 8 * stage.opened.lines.line_count] | max %}
    {% set limit = [budget, settings.max_candidates] | min if assoc.has_budget(settings)
        else settings.max_candidates %}
    {% for row in answers.work %}
        {% if fitting.work <= limit %}
            {% set fitting.work = fitting.work + row.pair_count %}
            {% set fitting.min_count = row.basket_count + 1 %}
        {% endif %}
    {% endfor %}
    {% if fitting.work > limit and not assoc.has_budget(settings) %}
        {{ return(assoc.refuse(
            "The customers have " ~ assoc.thousands(assoc.total(answers.work, "pair_count"))
            ~ " pairs of items, over the limit of " ~ assoc.thousands(limit) ~ "; give `within`,"
            ~ " set `min_count` to " ~ fitting.min_count ~ ", or raise `max_candidates`."
        )) }}
    {% elif fitting.work > limit %}
        {% do stage.update({"min_count": fitting.min_count}) %}
    {% endif %}
    {{ return(assoc.continue_with(
        assoc.test_substitutes, [assoc.read_step("tested", assoc.tested_pair_count(stage))]
    )) }}
{% endmacro %}


{% macro test_substitutes(stage, answers) %}
    {% do stage.update({"tested_count": assoc.counts_of(answers.tested[0]).pair_count}) %}
    {{ return(assoc.continue_with(assoc.finish_substitutes,
        assoc.create_steps(stage, "expected", assoc.expected_meetings(stage))
        + assoc.create_steps(stage, "avoiding", assoc.avoiding_pairs(stage))
        + assoc.create_steps(stage, "solitary", assoc.solitary_items(stage))
        + assoc.create_steps(stage, "substitutes", assoc.substitute_table(stage))
        + [assoc.read_step("solitary",
            "select item_name from " ~ assoc.work_table(stage, "solitary") ~ " order by item_name"
        )]
    )) }}
{% endmacro %}


{% macro finish_substitutes(stage, answers) %}
    {% set solitary = answers.solitary | map(attribute="item_name") | join(", ") %}
    {{ return(assoc.finish_with({"tables": {
        "substitutes": "select * from " ~ assoc.work_table(stage, "substitutes"),
        "run": assoc.substitute_summary(stage, solitary or none),
    }})) }}
{% endmacro %}
