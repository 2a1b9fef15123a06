{# Whether a rule has changed between two groups of baskets. Each group has its own count and its
   own expected count, so an item that is merely in season changes nothing. #}

{% macro change_kinds() %}
    {{ return(["stronger", "weaker", "same", "too_rare"]) }}
{% endmacro %}


{# The columns that with_changes reads, for a select list. The evidence is how surprising the two
   counts are if the rule has one adjusted lift in both groups. It is null where a group has fewer
   than five baskets with a side.
   Input: for each group, SQL for {count, expected, antecedent, consequent}; and for the share of
          the baskets that count as evidence. #}
{% macro change_cells(group, other, weight=1) -%}
    {% set count = "(" ~ group["count"] ~ " + " ~ other["count"] ~ ")" %}
    {% set lift = assoc.ratio(count, group.expected ~ " + " ~ other.expected) %}
    case
        when least({{ group.antecedent }}, {{ group.consequent }}) < 5
            or least({{ other.antecedent }}, {{ other.consequent }}) < 5
            or least({{ group.expected }}, {{ other.expected }}) <= 0
            then null
        when {{ count }} = 0 then 0
        else {{ weight }} * (
            {% for side in (group, other) %}
            {{ "+" if not loop.first }}
            abs({{ assoc.surprise(side["count"], "(" ~ lift ~ " * " ~ side.expected ~ ")") }})
            {% endfor %}
        )
    end as evidence,
    {{ group["count"] }} * {{ other.expected }} > {{ other["count"] }} * {{ group.expected }}
        as is_stronger
{%- endmacro %}


{# Twice the evidence is chi-squared with one degree of freedom, so the p-value is erfc of its root.
   Not every engine has erfc. This is the trapezoidal rule for it, with steps of a half and a term
   for the integrand's pole, which is right to about twelve digits. #}
{% macro change_p_value(evidence) -%}
    {% set d, pi = "least(" ~ evidence ~ ", 690)", assoc.double_literal(3.141592653589793) -%}
    case
        when {{ evidence }} < 1e-12 then 1
        when {{ evidence }} is not null then
            exp(-{{ d }}) * sqrt({{ d }}) / {{ pi }} * (
                0.5 / {{ d }}
                {% for step in range(1, 13) %}
                {% set square = assoc.double_literal(step * step / 4) %}
                + exp(-{{ square }}) / ({{ square }} + {{ d }})
                {% endfor %}
            )
            + case when {{ d }} < 39 then 2 / (1 - exp(4 * {{ pi }} * sqrt({{ d }}))) else 0 end
    end
{%- endmacro %}


{# Benjamini and Hochberg's procedure keeps the false discoveries to 5% of the changes. Evidence
   below 1.92 has a p-value over 5%, and so never passes.
   Input:  a table with change_cells.
   Output: its columns, p_value, change.
   Grain:  the same. #}
{% macro with_changes(table) %}
select
    tested.*,
    {{ assoc.change_p_value("evidence") }} as p_value,
    case
        when evidence is null then 'too_rare'
        when evidence >= least_evidence and is_stronger then 'stronger'
        when evidence >= least_evidence then 'weaker'
        else 'same'
    end as change
from {{ table }} as tested
cross join (
    select min(evidence) as least_evidence
    from (
        select evidence, row_number() over (order by evidence desc) as place
        from {{ table }} as likely
        where evidence >= 1.92
    ) as placed
    cross join (select count(evidence) as test_count from {{ table }} as all_tests) as tests
    where {{ assoc.change_p_value("evidence") }} * test_count <= 0.05 * place
) as cutoff
{% endmacro %}


{# How many rows have each kind of change, for a select list. #}
{% macro change_counts() -%}
    {% for kind in assoc.change_kinds() %}
    {{ "," if not loop.first }}
    count(case when change = '{{ kind }}' then 1 end) as {{ kind }}
    {% endfor %}
{%- endmacro %}
