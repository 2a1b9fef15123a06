{# PostgreSQL's versions of the primitives in shapes.sql. #}

{% macro postgres__check_shapes() %}{% endmacro %}


{# Redshift would otherwise inherit these, which it cannot run. #}
{% macro redshift__check_shapes() %}
    {{ return(assoc.default__check_shapes()) }}
{% endmacro %}


{# A table has at most 1,600 columns, and three of them are ours. #}
{% macro postgres__most_cells() %}
    {{ return(1597) }}
{% endmacro %}


{% macro postgres__matches(text, pattern) -%}
    ({{ assoc.bytewise(text) }} ~ {{ pattern }})
{%- endmacro %}


{# Before version 16 a failed cast to JSON is an error that names no row, so check the text first.
   In `pattern`, S stands for a string, N for any other scalar and _ for white space. #}
{% macro is_flat_json(text, pattern) -%}
    {{ assoc.matches(text, pattern
        | replace("S", '"([^"\\\\\\x01-\\x1f]|\\\\["\\\\/bfnrt]|\\\\u[0-9a-fA-F]{4})*"')
        | replace("N", "(-?(0|[1-9][0-9]*)([.][0-9]+)?([eE][+-]?[0-9]+)?|true|false|null)")
        | replace("_", "\\s*")
    ) }}
{%- endmacro %}


{% macro postgres__json_present_keys(text) -%}
    case when {{ assoc.is_flat_json(text, '^[{]_(S_:_(N|"N")_(,_S_:_(N|"N")_)*)?[}]$') }}
        then array(
            select key from json_each_text(cast({{ text }} as json))
            where case when value in ('true', 'false') then value = 'true'
                else cast(value as numeric) > 0 end
        )
    end
{%- endmacro %}


{% macro postgres__json_elements(text) -%}
    case when {{ assoc.is_flat_json(text, "^\\[_((S|N)_(,_(S|N)_)*)?\\]$") }}
        then array(select json_array_elements_text(cast({{ text }} as json)))
    end
{%- endmacro %}
