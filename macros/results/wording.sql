{# Parts of sentences, which are written in SQL so that they lie in the tables. #}

{# A number of at least 0, which keeps one decimal if it is below 10. #}
{% macro rounded_text(number) -%}
    {% set tenths = "cast(floor(10 * " ~ number ~ " + 0.5) as bigint)" -%}
    case
        when {{ number }} = 0 then '0'
        when {{ tenths }} = 0 then 'under 0.1'
        when {{ tenths }} < 100 then {{ assoc.as_text(assoc.int_divide(tenths, 10)) }}
            || '.' || {{ assoc.as_text(assoc.modulo(tenths, 10)) }}
        else {{ assoc.count_text("cast(floor(" ~ number ~ " + 0.5) as bigint)") }}
    end
{%- endmacro %}


{# A share, which reads 100% only if it is all. #}
{% macro share_text(share) -%}
    case
        when {{ share }} >= 1 then '100'
        when {{ share }} >= 0.995 then 'over 99'
        when {{ share }} >= 0.01
            then {{ assoc.as_text("cast(floor(100 * " ~ share ~ " + 0.5) as bigint)") }}
        else 'under 1'
    end || '%'
{%- endmacro %}


{# A sum of money, without its cents. #}
{% macro money_sum_text(number) -%}
    case when {{ number }} < 0 then '-' else '' end
    || {{ assoc.rounded_text("abs(" ~ number ~ ")") }}
{%- endmacro %}


{# An array of items of a relation, by their names if they have any. #}
{% macro listed_items(settings, relation, column) -%}
    {{ assoc.joined_text(relation ~ "." ~ assoc.shown_items(settings, column), "' and '") }}
{%- endmacro %}
