{# Two ways to keep the chance of any false discovery within alpha. #}

{# Direct adjustment: alpha over the number of rules that the search could have returned, in all
   segments and with all items, frequent or not.
   Input:  a run record.
   Output: one value. #}
{% macro critical_p(record, settings) %}
{% set space = namespace(sql="0") %}
{# The sum of C(items, size) times the splits of a size, nested from the largest size down. #}
{% for size in range(settings.get("max_size", 50), 0, -1) %}
    {% set splits = [] %}
    {% for moved in range(1, size)[:settings.max_consequent_size]
        if size - moved <= (settings.max_antecedent_size or 50) %}
        {% do splits.append(assoc.choose(size, moved)) %}
    {% endfor %}
    {% set space.sql = "case when max_size < " ~ size ~ " or item_count < " ~ size ~ " then 0 else "
        ~ assoc.ratio("item_count - " ~ (size - 1), size)
        ~ " * (" ~ splits | sum ~ " + " ~ space.sql ~ ") end" %}
{% endfor %}
select {{ assoc.double_literal(settings.alpha) }} / nullif(segment_count * {{ space.sql }}, 0)
from {{ record }} as run_record
{% endmacro %}


{# The surprise from which a rule stands out among those. Output: one value. #}
{% macro critical_surprise(record, settings) -%}
    -ln(({{ assoc.critical_p(record, settings) }}))
{%- endmacro %}


{# A significant rule must also stand out from chance at equal basket size. Where baskets have one
   size and no customers, Fisher's test has already shown that, and more exactly. #}
{% macro is_surprising(record, settings) -%}
    (
        {{ assoc.split_surprise(settings) }} >= {{ assoc.critical_surprise(record, settings) }}
        {{ "or " ~ assoc.has_one_size(settings) if not settings.get("customer") }}
    )
{%- endmacro %}


{# Holm's method on the holdout, which the search never saw: in order of p, accept rules until one
   has a p above alpha over the number of rules that are left.
   Input and output: rules with holdout_fisher_p. #}
{% macro holm_rules(rules, settings) %}
with tested as ({{ rules }})
select *
from tested
where holdout_fisher_p < (
    select coalesce(min(holdout_fisher_p), 2)
    from (
        select
            holdout_fisher_p,
            count(*) over () - rank() over (order by holdout_fisher_p) + 1 as rules_left
        from tested
    ) as ranked
    where holdout_fisher_p > {{ assoc.double_literal(settings.alpha) }} / rules_left
)
{% endmacro %}
