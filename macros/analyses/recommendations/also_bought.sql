{# What goes with each item, for a product page.
   Input:  the stored tables {rules, itemsets, item_ancestors}, and the result of
           companion_settings.
   Output: the also_bought table.
   Grain:  one row per item and companion among its best `top`, and segment. #}
{% macro companions(stored, settings) %}
{% set mined, wanted = settings.mined, settings.for_item %}
{% set own = assoc.own_companions(stored, settings) %}
select
    {% for name in assoc.segment_names(mined.get("by")) %}{{ name }},{% endfor %}
    item,
    also_bought,
    rank,
    rule_id,
    basket_count,
    confidence,
    lift
    {{ ", adjusted_lift, surprise" if settings.is_adjusted }}
    {{ ", excess_value" if mined.get("value") }}
    {{ ", item_label, also_bought_label" if assoc.has_names(mined) }}
    {{ ", via, via_label" if mined.get("level") }}
from ({{ assoc.inherited_companions(own, stored.item_ancestors, mined) if mined.get("level")
    else own }}) as companions
{% if wanted %}
where {{ assoc.is_one_of("item", wanted) }}
    {{ "or " ~ assoc.is_one_of("item_label", wanted) if assoc.has_names(mined) }}
{% endif %}
{% endmacro %}


{# The rules with one item on each side, which gain `item` and `also_bought`. Chance gives a
   surprise of 4.6 to at most one pair in a hundred. #}
{% macro companion_pairs(rules, settings) -%}
    (
        select
            rules.*,
            {{ assoc.element_at("antecedent", 1) }} as item,
            {{ assoc.element_at("consequent", 1) }} as also_bought
        from {{ rules }} as rules
        where {{ assoc.rare_condition("antecedent_size = 1 and consequent_size = 1") }}
            {{ "and surprise >= 4.6" if settings.rank_by == "surprise" }}
    )
{%- endmacro %}


{# A page shows products, so companions of a finer level come first, and a category is left out if
   one of its products is there.
   Output: the columns of the rules; item, also_bought and rank; and their labels if there are any.
   Grain:  one row per item and companion among its best `top`, and segment. #}
{% macro own_companions(stored, settings) %}
{% set mined = settings.mined %}
{% set pairs = assoc.companion_pairs(stored.rules, settings) %}
select * from (
    select
        pairs.*,
        {% if assoc.has_names(mined) %}
        labels.item_label,
        companion_labels.item_label as also_bought_label,
        {% endif %}
        cast(row_number() over (
            partition by {{ assoc.segment_of(mined, "pairs") }} antecedent_id
            order by {{ "levels.level_number," if mined.get("level") }}
                {{ assoc.offer_order(settings.rank_by) }}
        ) as integer) as rank
    from {{ pairs }} as pairs
    {% if assoc.has_names(mined) %}
    inner join {{ assoc.item_labels(stored.itemsets) }} as labels on labels.item = pairs.item
    inner join {{ assoc.item_labels(stored.itemsets) }} as companion_labels
        on companion_labels.item = pairs.also_bought
    {% endif %}
    {% if mined.get("level") %}
    inner join {{ stored.item_ancestors }} as levels
        on levels.item = pairs.also_bought and levels.ancestor = levels.item
    left join (
        select distinct {{ assoc.segment_of(mined, "finer") }} finer.item, ancestors.ancestor
        from {{ pairs }} as finer
        inner join {{ stored.item_ancestors }} as ancestors
            on ancestors.item = finer.also_bought and ancestors.ancestor <> ancestors.item
    ) as covered
        on covered.item = pairs.item and covered.ancestor = pairs.also_bought
        {{ assoc.and_segment(mined, "covered", "pairs") }}
    where covered.item is null
    {% endif %}
) as ranked
where rank <= {{ settings.top }}
{% endmacro %}


{# An item without companions of its own gets those of its nearest ancestor that has some.
   Input:  a query of own_companions.
   Output: its measures, item, also_bought and their labels, and via and via_label, which name that
           ancestor or are null.
   Grain:  one row per item and companion, and segment. #}
{% macro inherited_companions(own, ancestors, mined) %}
select * from (
    select
        {% for name in assoc.segment_names(mined.get("by")) + [
            "also_bought", "also_bought_label", "rank", "rule_id", "basket_count", "confidence",
            "lift", "adjusted_lift", "surprise",
        ] + (["excess_value"] if mined.get("value") else []) %}
        own.{{ name }},
        {% endfor %}
        ancestors.item,
        ancestors.item_label,
        nullif(own.item, ancestors.item) as via,
        case when own.item <> ancestors.item then own.item_label end as via_label,
        dense_rank() over (
            partition by {{ assoc.segment_of(mined, "own") }} ancestors.item
            order by ancestors.ancestor_level_number, ancestors.ancestor
        ) as nearness
    from ({{ own }}) as own
    inner join {{ ancestors }} as ancestors on ancestors.ancestor = own.item
) as inherited
where nearness = 1
{% endmacro %}


{# Rules that have no surprise are ranked by confidence, unless the user has asked for it. #}
{% macro companion_settings(settings, mined, is_adjusted) %}
    {% set fitted = dict(settings, mined=mined, is_adjusted=is_adjusted) %}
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
    {% set settings = assoc.companion_settings(
        stage.settings, stage.settings.mined, stage.settings.is_adjusted
    ) %}
    {% set table = assoc.work_table(stage, "companions") %}
    {% set summary %}
    select
        {{ assoc.version_cell() }},
        {{ assoc.setting_cells(settings, ["ranking", "companions"]) }},
        count(case when rank = 1 then 1 end) as item_count,
        {{ "count(case when rank = 1 then via end)" if settings.mined.get("level")
            else assoc.count_literal(0) }} as inheriting_item_count,
        count(*) as companion_count,
        {{ assoc.output_cell(stage.output) }}
    from {{ table }} as companions
    {% endset %}
    {{ return(assoc.finish_with(
        {"tables": {"also_bought": "select * from " ~ table, "run": summary}},
        assoc.create_steps(stage, "companions", assoc.companions(stage.stored, settings))
    )) }}
{% endmacro %}
