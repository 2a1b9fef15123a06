{# What goes with each item, for a product page.
   Input:  a rules table, the names of its segment columns, and the result of companion_settings.
   Output: those, item, also_bought, rank, rule_id, basket_count, confidence, lift, and if the rules
           have them adjusted_lift and surprise.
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
        {{ ", adjusted_lift, surprise" if settings.is_adjusted }}
    from {{ rules }} as rules
    where antecedent_size = 1 and consequent_size = 1
        {# Chance gives so much surprise to at most one pair in a hundred. #}
        {{ "and surprise >= 4.6" if settings.rank_by == "surprise" }}
) as companions
where rank <= {{ settings.top }}
{% endmacro %}


{# Rules that have no surprise are ranked by confidence, unless the user has asked for it. #}
{% macro companion_settings(settings, is_adjusted) %}
    {% set fitted = dict(settings, is_adjusted=is_adjusted) %}
    {% if not is_adjusted and "rank_by" not in settings.named %}
        {% do fitted.update({"rank_by": "confidence"}) %}
    {% endif %}
    {% do assoc.check_ranking(fitted) %}
    {{ return(fitted) }}
{% endmacro %}


{# The companions of stored rules. Its tables are also_bought and run. #}
{% macro also_bought_stage() %}
    {{ return(assoc.analysis_stage(assoc.list_companions)) }}
{% endmacro %}


{% macro list_companions(stage) %}
    {% set settings = assoc.companion_settings(stage.settings, stage.settings.is_adjusted) %}
    {% set companions = assoc.companions(stage.stored.rules, settings.by, settings) %}
    {% set summary %}
    select
        {{ assoc.version_cell() }},
        {{ assoc.setting_cells(settings, ["ranking"]) }},
        count(case when rank = 1 then 1 end) as item_count,
        count(*) as companion_count,
        {{ assoc.output_cell(stage.output) }}
    from ({{ companions }}) as companions
    {% endset %}
    {{ return(assoc.finish_with({"tables": {"also_bought": companions, "run": summary}})) }}
{% endmacro %}


{# The best rows of that table, for people to read. #}
{% macro leading_companions(companions, rank_by, count) %}
{% set is_surprise = rank_by == "surprise" %}
select basket_count, confidence, {{ "adjusted_lift" if is_surprise else "lift" }}, item, also_bought
from (
    select
        companions.*,
        row_number() over (
            partition by least(item, also_bought), greatest(item, also_bought)
            order by confidence desc, rule_id
        ) as direction
    from {{ companions }} as companions
    where rank = 1
) as firsts
where direction = 1
order by {{ "surprise" if is_surprise else "basket_count" }} desc, rule_id
limit {{ count }}
{% endmacro %}
