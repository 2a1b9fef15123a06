{# Snowflake. Never run on the service: see docs/dialects.md. #}

{% macro snowflake__check_engine() %}{% endmacro %}


{% macro snowflake__bit_and(left, right) -%}
    bitand({{ left }}, {{ right }})
{%- endmacro %}


{% macro snowflake__bit_xor(left, right) -%}
    bitxor({{ left }}, {{ right }})
{%- endmacro %}


{% macro snowflake__bit_or_agg(word) -%}
    bitor_agg({{ word }})
{%- endmacro %}


{% macro snowflake__bit_at(place) -%}
    bitshiftleft(cast(1 as bigint), {{ place }})
{%- endmacro %}


{% macro snowflake__bit_of(word, place) -%}
    bitand(bitshiftright({{ word }}, {{ place }}), 1)
{%- endmacro %}


{% macro snowflake__popcount(word) %}
    {% set shifted = [word] %}
    {% for places in range(1, 7) %}
        {% do shifted.append("bitshiftright(" ~ word ~ ", " ~ places ~ ")") %}
    {% endfor %}
    {{ return(assoc.popcount_of_shifts(shifted)) }}
{% endmacro %}


{# A quotient is rounded to a few decimals, so floor(a / b) can be one too high. #}
{% macro snowflake__int_divide(dividend, divisor) -%}
    cast((({{ dividend }}) - mod({{ dividend }}, {{ divisor }})) / {{ divisor }} as bigint)
{%- endmacro %}


{% macro snowflake__hex_to_int(digits) -%}
    to_number(lpad({{ digits }}, 15, '0'), 'XXXXXXXXXXXXXXX')
{%- endmacro %}


{% macro snowflake__quote_text(text) -%}
    '{{ text | replace("\\", "\\\\") | replace("'", "''") }}'
{%- endmacro %}


{% macro snowflake__bytewise(text) -%}
    collate({{ text }}, '')
{%- endmacro %}


{% macro snowflake__is_nan(number) -%}
    {{ number }} = 'NaN'
{%- endmacro %}


{% macro snowflake__array_of(values) -%}
    array_construct({{ values }})
{%- endmacro %}


{% macro snowflake__element_at(array, place) -%}
    get({{ array }}, {{ place }} - 1)
{%- endmacro %}


{# The kept columns are qualified, since flatten adds some with common names such as index. #}
{% macro snowflake__exploded(relation, kept, array, name) -%}
    select unexploded.{{ kept | join(", unexploded.") }}, elements.value as {{ name }}
    from {{ relation }} as unexploded, lateral flatten(input => {{ array }}) as elements
{%- endmacro %}


{# Temporary tables belong to a schema, and a session need not have a current one. So work tables
   are named like ordinary tables in the run's schema, and still end with the session. #}
{% macro snowflake__has_temporary_tables() %}
    {{ return(false) }}
{% endmacro %}


{% macro snowflake__create_work_table(table, select) %}
    {{ return(["create temporary table " ~ table ~ " as " ~ select]) }}
{% endmacro %}


{# A bare new name would move the table to the session's current schema. #}
{% macro snowflake__rename_table(schema, old_name, new_name) -%}
    alter table {{ schema }}.{{ old_name }} rename to {{ schema }}.{{ new_name }}
{%- endmacro %}


{% macro snowflake__describe_table(table, schema, name) -%}
    describe table {{ table }}
{%- endmacro %}


{% macro snowflake__list_tables(schema) -%}
    show objects in schema {{ schema }}
{%- endmacro %}


{% macro snowflake__listed_table(row) %}
    {{ return({"table_name": row.name, "table_comment": row.comment}) }}
{% endmacro %}
