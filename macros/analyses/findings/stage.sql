{# Find the distinct findings among stored rules. Its one table is findings.

   Going down the candidates, best first, a rule is a finding unless it shares an item with the
   bundle of an earlier one. Each choice depends on those before, so the macros make them, a page of
   candidates at a time. SQL then closes the candidates that the page's findings rule out. #}
{% macro findings_stage() %}
    {{ return(assoc.analysis_stage(assoc.load_findings_record, {
        "record": "The result of record_stage.",
        "takes_pairs": "Whether only rules with one item on each side can be findings.",
        "largest_size": "The size of the largest itemset.",
        "open": "A relation of the candidates that are not decided (see candidates.sql).",
        "page_size": "The most candidates on the current page.",
        "chosen": "A relation of the findings on each page so far.",
        "taken": "For each scope, a mapping whose keys are the items of their bundles, with the"
            ~ " value true, and those items' ancestors.",
        "ancestors": "With several levels, the list of each frequent item's ancestors.",
    })) }}
{% endmacro %}


{% macro load_findings_record(stage) %}
    {{ return(assoc.call_stage(assoc.record_stage, {
        "record": stage.stored.record, "table": stage.stored.itemsets,
        "row": stage.known and stage.known.record,
    }, assoc.measure_itemsets)) }}
{% endmacro %}


{% macro measure_itemsets(stage, record) %}
    {% set settings = assoc.with_mined_settings(stage.settings, record) %}
    {% if not (assoc.is_adjusted(record.row) or settings.shape == "table") %}
        {{ return(assoc.refuse(
            "These itemsets were stored without the sizes of their baskets; mine them again."
        )) }}
    {% endif %}
    {% do assoc.check_ranking(dict(settings, is_adjusted=true)) %}
    {% do stage.update({
        "record": record,
        "settings": settings,
        "takes_pairs": settings.shape != "table" and not assoc.asked_items(settings)
            and not assoc.excludes_pairs(settings),
        "chosen": [],
        "taken": {},
        "ancestors": {},
    }) %}
    {% set steps = [assoc.read_step("ancestors", assoc.frequent_ancestors(stage.stored))]
        if (settings.level or []) | length > 1 else [] %}
    {{ return(assoc.with_itemset_sizes(
        stage, stage.stored.itemsets, stage.known and stage.known.sizes, assoc.gather_candidates,
        steps
    )) }}
{% endmacro %}


{# Output: item, ancestor.
   Grain:  one row per frequent item and ancestor other than itself. #}
{% macro frequent_ancestors(stored) %}
select item, ancestor
from {{ stored.item_ancestors }} as ancestors
where ancestor <> item
    and item in (select item from ({{ assoc.frequent_singles(stored.itemsets, {}) }}) as singles)
{% endmacro %}


{# The more supersets a pair has, the more its bundle costs, and the smaller the first page is.
   Where statements are slow, a larger page costs less than a second one. #}
{% macro first_page_size(sizes) %}
    {% set pairs = assoc.total(sizes | selectattr("size", "equalto", 2) | list, "itemsets") %}
    {% set most = 2000 if assoc.has_quick_statements() else 10000 %}
    {{ return([20, most * pairs // (assoc.total(sizes, "itemsets") or 1)] | max) }}
{% endmacro %}


{% macro gather_candidates(stage, answers) %}
    {% for row in answers.get("ancestors", []) %}
        {% do stage.ancestors.setdefault(row.item, []).append(row.ancestor) %}
    {% endfor %}
    {% do stage.update({
        "largest_size": answers.sizes[-1].size if answers.sizes else 1,
        "page_size": assoc.first_page_size(answers.sizes),
    }) %}
    {# Pairs are only picked from the stored rules, which is cheap to repeat. #}
    {% set store = assoc.passing_steps if stage.takes_pairs else assoc.create_steps %}
    {% set steps = store(stage, "candidates", assoc.standing_out(stage, stage.record)) %}
    {% do stage.update({"open": assoc.open_candidates(stage)}) %}
    {% if not assoc.has_quick_statements() %}
        {{ return(assoc.read_page(stage, steps)) }}
    {% endif %}
    {# A page takes long to plan, so first see whether there is anything to put on it. #}
    {{ return(assoc.continue_with(assoc.read_first_page, steps + [
        assoc.read_step("first", "select rule_key from " ~ stage.open ~ " as opened limit 1")
    ])) }}
{% endmacro %}


{% macro read_first_page(stage, answers) %}
    {{ return(assoc.read_page(stage) if answers["first"] else assoc.finish_findings(stage)) }}
{% endmacro %}


{% macro page_name(stage) %}
    {{ return("page_" ~ stage.chosen | length) }}
{% endmacro %}


{# Hosts hand arrays over in different ways, so items come as one text, with this between them. #}
{% macro item_separator() %}
    {{ return("\u001f") }}
{% endmacro %}


{% macro read_page(stage, steps=[]) %}
    {% set separator = assoc.quote_text(assoc.item_separator()) %}
    {% set rows %}
    select
        rule_key,
        scope_id,
        itemset_id,
        case when is_redundant then 1 else 0 end as is_redundant,
        {{ assoc.joined_text("antecedent", separator) }} || {{ separator }}
            || {{ assoc.joined_text("consequent", separator) }} as rule_items,
        {{ assoc.joined_text("bundle_items", separator) }} as bundle_items
    from {{ assoc.work_table(stage, assoc.page_name(stage)) }}
    order by {{ assoc.finding_order() }}
    {% endset %}
    {{ return(assoc.continue_with(assoc.choose_findings,
        steps
        + assoc.create_steps(stage, assoc.page_name(stage), assoc.bundled_page(stage))
        + [assoc.read_step("page", rows)]
    )) }}
{% endmacro %}


{% macro choose_findings(stage, answers) %}
    {% set page, keys = assoc.work_table(stage, assoc.page_name(stage)), [-1] %}
    {% set asked, separator = assoc.asked_items(stage.settings), assoc.item_separator() %}
    {% for row in answers.page if not row.is_redundant %}
        {% set taken = stage.taken.setdefault(row.scope_id | string, {}) %}
        {# The id keeps out the other direction of a rule whose items were all asked about. #}
        {% set id = separator ~ row.itemset_id %}
        {% set items = row.rule_items.split(separator) + [id] %}
        {% if not (items | select("in", taken) | list
            or (stage.ancestors and assoc.is_below(stage, items, taken))) %}
            {% do keys.append(row.rule_key) %}
            {% for item in row.bundle_items.split(separator) + [id] if item not in asked %}
                {% do taken.update({item: true}) %}
                {% for ancestor in stage.ancestors.get(item, []) if ancestor not in asked %}
                    {% do taken.setdefault(ancestor, false) %}
                {% endfor %}
            {% endfor %}
        {% endif %}
    {% endfor %}
    {% do stage.chosen.append(
        "(select * from " ~ page ~ " where rule_key in (" ~ keys | join(", ") ~ "))"
    ) %}
    {% if answers.page | length < stage.page_size %}
        {{ return(assoc.finish_findings(stage)) }}
    {% endif %}

    {% set name = "open_" ~ stage.chosen | length %}
    {% set open = assoc.still_open(stage, page, stage.chosen[-1]) %}
    {% do stage.update({
        "open": assoc.work_table(stage, name), "page_size": [4 * stage.page_size, 10000] | min
    }) %}
    {{ return(assoc.read_page(stage, assoc.create_steps(stage, name, open))) }}
{% endmacro %}


{# A finding about a category covers its products, as one about a product covers its category. #}
{% macro is_below(stage, items, taken) %}
    {% for item in items if item in stage.ancestors %}
        {% for ancestor in stage.ancestors[item] if taken.get(ancestor) %}
            {{ return(true) }}
        {% endfor %}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}


{% macro finish_findings(stage) %}
    {{ return(assoc.finish_with({"tables": {"findings": assoc.described_findings(stage)}})) }}
{% endmacro %}


{# Output: rank, finding_text, the columns of the rules table, items, items_basket_count.
   Grain:  one row per finding. #}
{% macro described_findings(stage) %}
{% set itemsets, settings = stage.stored.itemsets, stage.settings %}
{% set columns = "rule_key, itemset_id, merit, confidence" %}
select
    cast(row_number() over (order by {{ assoc.finding_order("chosen.") }}) as integer) as rank,
    {{ assoc.finding_text(settings) }} as finding_text,
    rules.*,
    bundles.items,
    bundles.basket_count as items_basket_count
from (
    {% for page in stage.chosen %}
    {{ "union all" if not loop.first }} select {{ columns }}, bundle_id from {{ page }} as page
    {% else %}
    select {{ columns }}, itemset_id as bundle_id from {{ stage.open }} as candidates
    {% endfor %}
) as chosen
inner join {{ assoc.work_table(stage, "candidates") }} as rules
    on {{ assoc.id_across_segments(settings, "rule_id", "rules.") }} = chosen.rule_key
inner join {{ itemsets }} as bundles
    on bundles.itemset_id = chosen.bundle_id {{ assoc.and_segment(settings, "bundles", "rules") }}
left join {{ itemsets }} as others
    on others.itemset_id = {{ assoc.bit_xor("chosen.bundle_id", "chosen.itemset_id") }}
    {{ assoc.and_segment(settings, "others", "rules") }}
{% endmacro %}
