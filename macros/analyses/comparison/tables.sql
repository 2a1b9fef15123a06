{# The names that a segment column cannot have in a comparison, besides those of result_names. #}
{% macro comparison_names() %}
    {{ return(["comparison_text", "against", "p_value"]) }}
{% endmacro %}


{# Input:  the result of group_tests_stage, and the table of the rules.
   Output: the comparison table.
   Grain:  one row per pair of groups and rule. #}
{% macro comparison_of(tests, rules, settings) %}
select
    cast(row_number() over (
        order by evidence desc nulls last, is_stronger desc, changes.rule_id, changes.segment_id
    ) as integer) as rank,
    case
        when change in ('stronger', 'weaker')
            then {{ assoc.comparison_text(tests.lines, settings) }}
    end as comparison_text,
    {% for column in tests.lines.segment_columns %}
    pairs.basket_{{ loop.index }} as {{ assoc.quote_name(column.name) }},
    {% endfor %}
    pairs.against,
    rules.rule_id,
    rules.rule_text,
    rules.antecedent,
    rules.consequent,
    {% for prefix in ("", "against_") %}
    {% for name in assoc.group_measures() %}
    changes.{{ prefix }}{{ name }},
    {% endfor %}
    {{ assoc.group_lift(prefix) }} as {{ prefix }}adjusted_lift,
    {% endfor %}
    p_value,
    change
from ({{ assoc.with_changes(tests.table) }}) as changes
inner join {{ tests.pairs }} as pairs on pairs.segment_id = changes.segment_id
inner join {{ rules }} as rules on rules.rule_id = changes.rule_id
{% endmacro %}


{% macro group_lift(prefix) %}
    {{ return(assoc.adjusted_lift(
        "changes." ~ prefix ~ "basket_count", "changes." ~ prefix ~ "expected_basket_count"
    )) }}
{% endmacro %}


{# A change as a sentence. Input: `changes`, `pairs` and `rules`. #}
{% macro comparison_text(lines, settings) -%}
    {% set names = lines.segment_columns | map(attribute="name") | join(", ") %}
    {% set place = assoc.quote_text("" if settings.period else names ~ " ") %}
    'In ' || {{ place }} || {{ assoc.segment_text(lines, "pairs.") }} || ', '
    || {{ assoc.listed_items(settings, "rules", "antecedent") }}
    || case when is_stronger then ' goes more with ' else ' goes less with ' end
    || {{ assoc.listed_items(settings, "rules", "consequent") }}
    || coalesce(' than in ' || {{ place }} || pairs.against, ' than elsewhere') || ': '
    || {{ assoc.rounded_text(assoc.group_lift("")) }} || ' times chance ('
    || {{ assoc.count_text("changes.basket_count") }} || ' of its '
    || {{ assoc.count_text("changes.antecedent_basket_count") }}
    || ' {{ "rows" if settings.shape == "table" else "baskets" }}), against '
    || {{ assoc.rounded_text(assoc.group_lift("against_")) }} || ' ('
    || {{ assoc.count_text("changes.against_basket_count") }} || ' of '
    || {{ assoc.count_text("changes.against_antecedent_basket_count") }} || ').'
{%- endmacro %}


{# Output: what was read, the settings, how many rows have each kind of change, and advice.
   Grain:  one row. #}
{% macro comparison_summary(stage, lines, comparison) %}
{% set settings = dict(stage.opened.settings, against=stage.against) %}
{% set is_given = settings.min_support or settings.min_count %}
select
    {{ assoc.source_record(dict(stage.opened, lines=lines)) }},
    {{ assoc.setting_cells(
        settings if is_given else dict(settings, min_count=stage.search.min_count),
        ["itemsets", "rules", "compare"]
    ) }},
    {{ assoc.text_literal(settings.time) }} as time_column,
    {{ assoc.count_literal(stage.undated_count) }} as baskets_without_time,
    {{ "true" if is_given else "false" }} as is_threshold_per_group,
    count(distinct rule_id) as rule_count,
    {{ assoc.change_counts() }},
    case
        when count(*) = 0 then {{ assoc.text_literal(
            "No rule meets the thresholds: lower `min_count`, `min_support` or `min_confidence`."
        ) }}
        when count(p_value) = 0 then {{ assoc.text_literal(
            "The groups are too small to tell: compare larger ones, or give a `level`."
        ) }}
    end as advice,
    {{ assoc.output_cell(stage.output) }}
from {{ comparison }} as comparison
{% endmacro %}


{# The sentences to read first. A rule that stands out in one segment is thereby weaker in others,
   so it shows once, or once for each period.
   Output: rank, difference.
   Grain:  one row per change, clearest first, at most `count` of them. #}
{% macro leading_differences(comparison, count) %}
select rank, comparison_text as difference
from (
    select
        rank,
        comparison_text,
        row_number() over (partition by rule_id, against order by rank) as repeats
    from {{ comparison }} as comparison
    where comparison_text is not null
) as numbered
where repeats = 1
order by rank
limit {{ count }}
{% endmacro %}
