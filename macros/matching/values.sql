{# Sum the money in the baskets that hold each itemset.
   Result: a query for the itemsets, which gain itemset_value and mean_basket_value. #}
{% macro values_stage() %}
    {{ return({
        "start": assoc.index_valued_itemsets,
        "arguments": {
            "lines": "Lines with money, before they were put in segments.",
            "itemsets": "A query for their itemsets table.",
            "settings": "The settings of the search.",
        },
    }) }}
{% endmacro %}


{% macro index_valued_itemsets(stage) %}
    {% set itemsets, settings = assoc.work_table(stage, "itemsets"), stage.settings %}
    {% set patterns %}
    select
        {{ assoc.segment_of(settings, "itemsets") }}
        {{ assoc.id_across_segments(settings, "itemset_id") }} as pattern_id,
        items,
        set_size,
        {{ assoc.ratio("basket_count", stage.lines.basket_count) }} as work
    from {{ itemsets }} as itemsets
    {% endset %}
    {{ return(assoc.call_stage(assoc.index_stage, {
        "lines": stage.lines,
        "patterns": assoc.work_table(stage, "patterns"),
        "segments": {"by": settings.get("by"), "table": itemsets},
        "sums_money": true,
    }, assoc.match_valued_itemsets,
        assoc.create_steps(stage, "itemsets", stage.itemsets)
        + assoc.create_steps(stage, "patterns", patterns)
    )) }}
{% endmacro %}


{% macro match_valued_itemsets(stage, index) %}
    {{ return(assoc.call_stage(
        assoc.walk_stage, {"index": index, "outputs": {"amounts": assoc.amounts_in_batch}},
        assoc.finish_values
    )) }}
{% endmacro %}


{% macro amounts_in_batch(batch, context) %}
    {{ return(assoc.summed_amounts(batch.matches)) }}
{% endmacro %}


{# Output: pattern_id, amount, basket_amount.
   Grain:  one row per pattern. #}
{% macro summed_amounts(relation) %}
select pattern_id, sum(amount) as amount, sum(basket_amount) as basket_amount
from {{ relation }} as amounts
group by pattern_id
{% endmacro %}


{% macro finish_values(stage, matched) %}
    {% set scale = stage.lines.money.scale %}
    {% set valued %}
    select
        itemsets.*,
        {{ assoc.ratio("sums.amount", scale) }} as itemset_value,
        {{ assoc.ratio("sums.basket_amount", assoc.product("itemsets.basket_count", scale)) }}
            as mean_basket_value
    from {{ assoc.work_table(stage, "itemsets") }} as itemsets
    inner join ({{ assoc.summed_amounts(matched.amounts) }}) as sums
        on sums.pattern_id = {{ assoc.id_across_segments(
            stage.settings, "itemset_id", "itemsets."
        ) }}
    {% endset %}
    {{ return(assoc.finish_with(valued)) }}
{% endmacro %}
