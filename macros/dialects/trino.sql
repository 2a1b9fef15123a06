{# Trino. #}

{% macro trino__check_engine() %}{% endmacro %}


{% macro trino__bit_and(left, right) -%}
    bitwise_and({{ left }}, {{ right }})
{%- endmacro %}


{% macro trino__bit_xor(left, right) -%}
    bitwise_xor({{ left }}, {{ right }})
{%- endmacro %}


{% macro trino__bit_or_agg(word) -%}
    bitwise_or_agg({{ word }})
{%- endmacro %}


{# A shift keeps the type of its value, and a plain 1 has 32 bits. #}
{% macro trino__bit_at(place) -%}
    bitwise_left_shift(cast(1 as bigint), cast({{ place }} as integer))
{%- endmacro %}


{% macro trino__bit_of(word, place) -%}
    bitwise_and(bitwise_right_shift({{ word }}, {{ place }}), 1)
{%- endmacro %}


{% macro trino__popcount(word) -%}
    bit_count({{ word }}, 64)
{%- endmacro %}


{% macro trino__hex_to_int(digits) -%}
    from_base({{ digits }}, 16)
{%- endmacro %}


{# Hashes take only bytes. Of those that Trino has, crc32 gives a non-negative integer. #}
{% macro trino__spread_hash(columns) %}
    {% set texts = [] %}
    {% for column in columns.split(",") %}
        {% do texts.append(assoc.as_text(column | trim)) %}
    {% endfor %}
    {{ return("crc32(to_utf8(" ~ texts | join(" || ") ~ "))") }}
{% endmacro %}


{# trim also removes tabs and line breaks, which other engines keep. #}
{% macro trino__is_blank(text) -%}
    replace({{ text }}, ' ', '') = ''
{%- endmacro %}


{% macro trino__is_nan(number) -%}
    is_nan({{ number }})
{%- endmacro %}


{% macro trino__md5_hex(text) -%}
    lower(to_hex(md5(to_utf8({{ text }}))))
{%- endmacro %}


{# Older releases take at most 254 elements in one constructor. #}
{% macro trino__long_array(values) -%}
    ({% for part in values | batch(250) %}
    {{ "||" if not loop.first }} {{ assoc.array_of(part | join(", ")) }}
    {% endfor %})
{%- endmacro %}


{% macro trino__joined_text(array, separator) -%}
    array_join({{ array }}, {{ separator }})
{%- endmacro %}


{% macro trino__exploded(relation, kept, array, name) -%}
    select {{ kept | join(", ") }}, elements.{{ name }}
    from {{ relation }} as unexploded
    cross join unnest({{ array }}) as elements ({{ name }})
{%- endmacro %}


{% macro trino__has_temporary_tables() %}
    {{ return(false) }}
{% endmacro %}


{# Trino describes tables and views, but no queries. #}
{% macro trino__describe_relation(relation) %}
    {{ return(none if (relation | trim).startswith("(") else "describe " ~ relation) }}
{% endmacro %}


{% macro trino__create_table(table, select, comment) %}
    {{ return([
        "create table " ~ table
        ~ (" comment " ~ assoc.quote_text(comment) if comment else "") ~ " as " ~ select
    ]) }}
{% endmacro %}


{% macro trino__rename_table(schema, old_name, new_name) -%}
    alter table {{ schema }}.{{ old_name }} rename to {{ schema }}.{{ new_name }}
{%- endmacro %}


{# Catalog and schema are each compared with a constant, so that Trino need ask no other catalog. #}
{% macro trino__list_tables(schema) %}
{% set parts = assoc.name_parts(schema | lower) %}
select table_name, comment as table_comment
from system.metadata.table_comments
where catalog_name = {{ assoc.quote_text(parts[0]) if parts | length > 1 else "current_catalog" }}
    and schema_name = {{ assoc.quote_text(parts[-1]) }}
{% endmacro %}
