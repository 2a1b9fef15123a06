{# What a cart of one item would be offered, for every item at once.
   Input:  a rules table, and the names of its segment columns.
   Output: those, item, also_bought, rank, rule_id, basket_count, confidence, lift.
   Grain:  one row per item and companion among its best `top`, and segment. #}
{% macro companions(rules, by, settings) %}
select * from (
    select
        {% for name in assoc.segment_names(by) %}{{ name }},{% endfor %}
        {{ assoc.element_at("antecedent", 1) }} as item,
        {{ assoc.element_at("consequent", 1) }} as also_bought,
        cast(row_number() over (
            partition by {{ "segment_id," if by }} antecedent_id
            order by {{ assoc.offer_order(settings.rank_by) }}
        ) as integer) as rank,
        rule_id,
        basket_count,
        confidence,
        lift
    from {{ rules }} as rules
    where antecedent_size = 1 and consequent_size = 1
) as companions
where rank <= {{ settings.top }}
{% endmacro %}


{# The same for stored rules. Its tables are also_bought and run. #}
{% macro also_bought_stage() %}
    {{ return(assoc.analysis_stage(assoc.list_companions)) }}
{% endmacro %}


{% macro list_companions(stage) %}
    {% set companions = assoc.companions(stage.stored.rules, stage.settings.by, stage.settings) %}
    {% set summary %}
    select
        {{ assoc.version_cell() }},
        {{ assoc.setting_cells(stage.settings, ["ranking"]) }},
        count(case when rank = 1 then 1 end) as item_count,
        count(*) as companion_count,
        {{ assoc.output_cell(stage.output) }}
    from ({{ companions }}) as companions
    {% endset %}
    {{ return(assoc.finish_with({"tables": {"also_bought": companions, "run": summary}})) }}
{% endmacro %}


{# Some rows of that table, for people to read. #}
{% macro commonest_companions(companions, count) %}
select basket_count, confidence, lift, item, also_bought
from {{ companions }} as companions
where rank = 1
order by basket_count desc, rule_id
limit {{ count }}
{% endmacro %}
