{# Amazon Redshift. Whatever is not here comes from postgres.sql, much of which Redshift lacks.
   Never run on the service: see docs/dialects.md. #}

{% macro redshift__popcount(word) %}
    {% set shifted = [word] %}
    {% for places in range(1, 7) %}
        {% do shifted.append("(" ~ word ~ ") >> " ~ places) %}
    {% endfor %}
    {{ return(assoc.popcount_of_shifts(shifted)) }}
{% endmacro %}


{# With one 32-bit argument, mod gives a 32-bit result. #}
{% macro redshift__modulo(dividend, divisor) -%}
    mod(cast({{ dividend }} as bigint), cast({{ divisor }} as bigint))
{%- endmacro %}


{% macro redshift__hex_to_int(digits) -%}
    strtol({{ digits }}, 16)
{%- endmacro %}


{# fnv_hash takes one value, so each column's hash is the seed of the next. #}
{% macro redshift__spread_hash(columns) %}
    {% set hash = namespace(sql="") %}
    {% for column in columns.split(",") %}
        {% set seed = "" if loop.first else ", " ~ hash.sql %}
        {% set hash.sql = "fnv_hash(" ~ column | trim ~ seed ~ ")" %}
    {% endfor %}
    {{ return(assoc.bit_and(hash.sql, 2 ** 63 - 1)) }}
{% endmacro %}


{% macro redshift__quote_text(text) -%}
    '{{ text | replace("\\", "\\\\") | replace("'", "''") }}'
{%- endmacro %}


{# A plain varchar can mean 256 bytes, and a cast cuts off the rest. #}
{% macro redshift__as_text(value) -%}
    cast({{ value }} as varchar(max))
{%- endmacro %}


{% macro redshift__bytewise(text) -%}
    collate({{ text }}, 'case_sensitive')
{%- endmacro %}


{% macro redshift__md5_hex(text) -%}
    md5({{ text }})
{%- endmacro %}


{# Arrays are SUPER values. #}
{% macro redshift__array_of(values) -%}
    array({{ values }})
{%- endmacro %}


{% macro redshift__sorted_array(values) -%}
    array_sort(array({{ values }}))
{%- endmacro %}


{% macro redshift__element_at(array, place) -%}
    {{ array }}[{{ place }} - 1]
{%- endmacro %}


{# No function joins a SUPER array, so this spells out the 50 elements that `max_size` allows.
   Those past the end are null. #}
{% macro redshift__joined_text(array, separator) %}
    {% set terms = [assoc.as_text(array ~ "[0]")] %}
    {% for index in range(1, 50) %}
        {% set element = assoc.as_text(array ~ "[" ~ index ~ "]") %}
        {% do terms.append("coalesce(" ~ separator ~ " || " ~ element ~ ", '')") %}
    {% endfor %}
    {{ return("(" ~ terms | join(" || ") ~ ")") }}
{% endmacro %}


{# Only a column can be unnested, and no expression. #}
{% macro redshift__exploded(relation, kept, array, name) -%}
    select unexploded.{{ kept | join(", unexploded.") }}, {{ name }}
    from (select {{ kept | join(", ") }}, {{ array }} as elements from {{ relation }} as nested)
        as unexploded, unexploded.elements as {{ name }}
{%- endmacro %}


{# Redshift gathers statistics on such a table by itself. #}
{% macro redshift__create_work_table(table, select) %}
    {{ return(assoc.default__create_work_table(table, select)) }}
{% endmacro %}


{% macro redshift__describe_table(table, schema, name) %}
select attname as column_name, format_type(atttypid, atttypmod) as column_type
from pg_attribute
inner join pg_class on pg_class."oid" = attrelid
where attnum > 0 and relname = '{{ name }}'
order by attnum
{% endmacro %}


{# By default even quoted names are folded to lower case. #}
{% macro redshift__list_tables(schema) %}
select relname as table_name, description as table_comment
from pg_class
inner join pg_namespace on pg_namespace."oid" = relnamespace
left join pg_description on objoid = pg_class."oid" and objsubid = 0
where lower(nspname) = {{ assoc.quote_text(assoc.name_parts(schema)[-1] | lower) }}
    and relkind <> 'i'
{% endmacro %}


{# Redshift has neither PostgreSQL's advisory locks nor its settings. #}
{% macro redshift__lock_steps(schema) %}
    {{ return([]) }}
{% endmacro %}


{# Redshift has no anonymous code blocks. #}
{% macro redshift__copy_table_grants(earlier, new) %}
    {{ return([]) }}
{% endmacro %}


{% macro redshift__tune_steps() %}
    {{ return([]) }}
{% endmacro %}


{% macro redshift__untune_steps(session) %}
    {{ return([]) }}
{% endmacro %}


{% macro redshift__joined_first(select) -%}
    {{ assoc.default__joined_first(select) }}
{%- endmacro %}


{% macro redshift__rare_condition(condition) -%}
    {{ assoc.default__rare_condition(condition) }}
{%- endmacro %}


{# Redshift analyzes the tables that it creates from a query. #}
{% macro redshift__statistics_steps(table) %}
    {{ return([]) }}
{% endmacro %}
