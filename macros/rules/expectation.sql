{# The columns that compare a rule with chance at equal basket size (see measures/surprise.sql).
   The settings have `size_classes`: {table, depth}, as matching/size_classes.sql gives them. Where
   that is missing, as in results of format 1, the columns are null. A table needs none. #}

{% macro has_expectation(settings) %}
    {{ return(settings.get("shape") == "table" or settings.get("size_classes")) }}
{% endmacro %}


{# The joins that bring in `one_size` and `expected`, for the from clause of confident_rules. Where
   only the smaller rules have an expectation, splitting those anew spares holding all splits. #}
{% macro expectation_joins(itemsets, settings, deepest, largest_size) %}
{% set classes = settings.get("size_classes") %}
{% if classes %}
left join {{ assoc.classes_of_one_size(classes.table, settings) }} as one_size
    on one_size.basket_count = consequent_counts.total_basket_count
    {{ assoc.and_segment(settings, "one_size", "splits") }}
{% endif %}
{% if classes and classes.depth %}
left join (
    {% if classes.depth < largest_size %}
    {{ assoc.expected_counts(itemsets, settings, [deepest, classes.depth - 1] | min) }}
    {% else %}
    {{ assoc.expected_of_splits("splits", classes.table, settings, deepest) }}
    {% endif %}
) as expected
    on expected.antecedent_id = splits.antecedent_id
    and expected.consequent_id = splits.consequent_id
    {{ assoc.and_segment(settings, "expected", "splits") }}
{% endif %}
{% endmacro %}


{# The classes whose baskets all have one size. One that holds all baskets makes sizes irrelevant.
   Output: segment_id if any, basket_count. #}
{% macro classes_of_one_size(classes, settings) -%}
    (
        select {{ assoc.segment_of(settings, "classes") }} basket_count
        from {{ classes }} as classes
        where itemset_id = 0 and mean_size = largest_size
    )
{%- endmacro %}


{# Output: expected_of_splits, for the confident splits whose sides were counted by size class. #}
{% macro expected_counts(itemsets, settings, deepest) %}
{% set classes = settings.size_classes %}
{% set is_counted = assoc.rare_condition("set_size <= " ~ classes.depth) %}
with {{ assoc.all_splits(
    "(select * from " ~ itemsets ~ " as counted where " ~ is_counted ~ ")", settings, deepest
) }}
{{ assoc.expected_of_splits("splits", classes.table, settings, deepest) }}
{% endmacro %}


{# Input:  a relation of (segment_id if any, antecedent_id, consequent_id, antecedent_size,
           set_size), and a table of size classes.
   Output: segment_id if any, antecedent_id, consequent_id, basket_count (the expected one).
   Grain:  one row per split whose sides have a class in common. #}
{% macro expected_of_splits(splits, classes, settings, deepest) %}
{% set key = assoc.segment_of(settings, "terms") ~ " antecedent_id, consequent_id" %}
select {{ key }}, {{ assoc.steady_sum("term") }} as basket_count
from (
    select
        {{ assoc.segment_of(settings, "splits") }}
        splits.antecedent_id,
        splits.consequent_id,
        {{ assoc.expected_in_class(
            "antecedents.basket_count", "consequents.basket_count", "baskets.basket_count",
            assoc.room_left(
                "baskets.mean_size", "splits.antecedent_size",
                "splits.set_size - splits.antecedent_size", deepest
            )
        ) }} as term
    from {{ splits }} as splits
    inner join {{ classes }} as antecedents
        on antecedents.itemset_id = splits.antecedent_id
        {{ assoc.and_segment(settings, "antecedents", "splits") }}
    inner join {{ classes }} as consequents
        on consequents.itemset_id = splits.consequent_id
        and consequents.size_class = antecedents.size_class
        {{ assoc.and_segment(settings, "consequents", "splits") }}
    inner join {{ classes }} as baskets
        on baskets.itemset_id = 0 and baskets.size_class = antecedents.size_class
        {{ assoc.and_segment(settings, "baskets", "splits") }}
    where baskets.largest_size >= splits.set_size
) as terms
group by {{ key }}
{% endmacro %}


{# True where sizes play no part, so that the expected count is the one that lift assumes. #}
{% macro has_one_size(settings) -%}
    {{ "true" if settings.get("shape") == "table"
        else "one_size.basket_count is not null" if settings.get("size_classes") else "false" }}
{%- endmacro %}


{% macro split_expectation(settings) -%}
    {% set _, antecedent, consequent, total = assoc.split_counts() -%}
    case
        when {{ assoc.has_one_size(settings) }}
            then {{ assoc.ratio(assoc.product(antecedent, consequent), total) }}
        {{ "else expected.basket_count" if (settings.get("size_classes") or {}).get("depth") }}
    end
{%- endmacro %}


{# A customer's further baskets with the same items are no further evidence. #}
{% macro split_surprise(settings) -%}
    {{ assoc.surprise("splits.basket_count", assoc.split_expectation(settings)) }}
    {% if settings.get("customer") -%}
        * {{ assoc.ratio("both_sides_counts.customer_count", "splits.basket_count") }}
    {%- endif %}
{%- endmacro %}


{# The columns, for a select list. #}
{% macro expectation_cells(settings) -%}
    {% set expected = assoc.split_expectation(settings) %}
    {{ expected }} as expected_basket_count,
    {{ assoc.adjusted_lift("splits.basket_count", expected) }} as adjusted_lift,
    {{ assoc.split_surprise(settings) }} as surprise
    {{ ", both_sides_counts.customer_count" if settings.get("customer") }}
{%- endmacro %}


{# Why the settings ask more of these itemsets than was counted, or none if they do not. #}
{% macro expectation_problem(settings, largest_size) %}
    {% set depth = (settings.get("size_classes") or {}).get("depth") %}
    {% if settings.get("min_customers") and not settings.get("customer") %}
        {{ return("`min_customers` needs itemsets that were mined with `customer`.") }}
    {% elif settings.alpha and depth and depth < largest_size %}
        {{ return(
            "`alpha` allows for basket size, but these itemsets do so only for pairs; mine them"
            ~ " with `adjust_all`."
        ) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}
