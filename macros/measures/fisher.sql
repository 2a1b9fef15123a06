{# Fisher's exact test, one-sided: the chance that independent sides share this many baskets or
   more. It is the chance of just this table times a series over the more extreme ones, or, below
   the expected count, 1 less the same on the other side. Values under 1e-304 come out as 0. #}
{% macro fisher_p(both, antecedent, consequent, total) -%}
    {% set counts = [both, antecedent, consequent, total] -%}
    {% set a, _, _, d = assoc.contingency(*counts) -%}
    {% set is_above = assoc.excess(*counts) ~ " > 0" -%}
    {% set series = "case when " ~ is_above ~ " then " ~ assoc.tail_series(counts, "+")
        ~ " else greatest(" ~ assoc.tail_series(counts, "-") ~ " - 1, "
        ~ assoc.double_literal("1e-30") ~ ") end" -%}
    {# The table's chance is a long expression and slow to plan, so it stands only once. -#}
    case
        when {{ assoc.margins(antecedent, consequent, total) }} = 0 or {{ a }} = 0 or {{ d }} = 0
            then {{ assoc.double_literal(1) }}
        else abs(case when {{ is_above }} then 0 else 1 end
            - {{ assoc.safe_exp(assoc.log_table_chance(*counts) ~ " + ln(" ~ series ~ ")") }})
    end
{%- endmacro %}


{# Some engines call an underflow an error. #}
{% macro safe_exp(exponent) -%}
    coalesce(exp(nullif(greatest({{ exponent }}, -700), -700)), 0)
{%- endmacro %}


{# The chances of the tables in which the sides share more baskets ("+") or fewer ("-"), relative to
   this one's. From each table to the next, two cells shrink and two grow. #}
{% macro tail_series(counts, sign) -%}
    {% set a, b, c, d = assoc.contingency(*counts) -%}
    {% set shrinks_1, shrinks_2, grows_1, grows_2 =
        (b, c, a, d) if sign == "+" else (a, d, b, c) -%}
    {# Terms beyond ten standard deviations are too small to matter. -#}
    {% set reach = "40 + 10 * sqrt(" ~ assoc.margins(*counts[1:])
        ~ " / power(" ~ assoc.as_double(counts[3]) ~ ", 3))" -%}
    {# No later ratio is above the first, so far from the expected count a few terms do. -#}
    {% set fading = "2 + 45 / ln(greatest(" ~ assoc.product(grows_1 ~ " + 1", grows_2 ~ " + 1")
        ~ " / greatest(" ~ assoc.product(shrinks_1, shrinks_2) ~ ", 0.5), 1.000001))" -%}
    {% set terms = "cast(least(" ~ [shrinks_1, shrinks_2, reach, fading] | join(", ")
        ~ ") as bigint)" -%}
    {% if assoc.has_series() -%}
    {{ assoc.series(terms, assoc.product(shrinks_1 ~ " - step", shrinks_2 ~ " - step") ~ " / "
        ~ assoc.product(grows_1 ~ " + step + 1", grows_2 ~ " + step + 1")
    ) }}
    {%- else -%}
    {% set moved = "(" ~ counts[0] ~ " " ~ sign ~ " (step + 1))" -%}
    (1 + {{ assoc.sum_of_steps(terms, assoc.safe_exp(
        assoc.log_table_chance(moved, *counts[1:]) ~ " - " ~ assoc.log_table_chance(*counts)
    )) }})
    {%- endif %}
{%- endmacro %}


{# The log of the hypergeometric chance. Log-factorials of a billion would cancel down to six
   digits, so only what they differ by is summed: each cell's deviance from its expected count, and
   the part of each log-factorial beyond n ln n - n. #}
{% macro log_table_chance(both, antecedent, consequent, total) -%}
    {% set cells = assoc.contingency(both, antecedent, consequent, total) -%}
    {% set rows = [antecedent, assoc.minus(total, antecedent)] -%}
    {% set columns = [consequent, assoc.minus(total, consequent)] -%}
    {% set excess = assoc.excess(both, antecedent, consequent, total) -%}
    {% set apart = assoc.compiled_apart -%}
    (- {{ apart(assoc.factorial_rest(total)) }}
    {% for margin in rows + columns %} + {{ apart(assoc.factorial_rest(margin)) }}{% endfor %}
    {% for cell in cells %}
        - {{ apart(assoc.factorial_rest(cell)) }}
        - {{ apart(assoc.deviance(
            cell,
            assoc.product(rows[loop.index0 // 2], columns[loop.index0 % 2]),
            ("-" if loop.index in (2, 3) else "") ~ excess,
            total
        )) }}
    {% endfor %})
{%- endmacro %}


{# ln(n!) - n ln n + n, by Stirling's series from 8 on. #}
{% macro factorial_rest(count) -%}
    {% set n = assoc.as_double(count) -%}
    case
        when {{ n }} >= 8
            then ln({{ assoc.double_literal(6.283185307179586) }} * {{ n }}) / 2
            + (1 - (1 - (2 - 3 / power({{ n }}, 2) / 2) / 7 / power({{ n }}, 2))
                / 30 / power({{ n }}, 2)) / 12 / {{ n }}
        when {{ n }} = 0 then 0
        else ln({{ assoc.as_double("case " ~ count ~ " when 1 then 1 when 2 then 2 when 3 then 6"
            ~ " when 4 then 24 when 5 then 120 when 6 then 720 else 5040 end"
        ) }}) - {{ n }} * ln({{ n }}) + {{ n }}
    end
{%- endmacro %}


{# o ln(o / e) - (o - e), where the expected count e is product / total and o - e is excess / total.
   Near e the two parts cancel, so a series takes over. #}
{% macro deviance(observed, product, excess, total) -%}
    {% set x = "(" ~ excess ~ " / " ~ product ~ ")" -%}
    {% set gap = "(" ~ excess ~ " / (" ~ total ~ "))" -%}
    case
        when {{ observed }} = 0 then -{{ gap }}
        when abs({{ x }}) < 0.001
            then {{ gap }} * {{ x }}
                * (1 - {{ x }} * (1 - {{ x }} * (1 - {{ x }} * 3 / 5) / 2) / 3) / 2
        else {{ observed }} * ln({{ assoc.product(observed, total) }} / {{ product }}) - {{ gap }}
    end
{%- endmacro %}
