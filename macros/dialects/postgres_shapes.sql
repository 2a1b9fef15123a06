{# PostgreSQL's versions of the primitives in shapes.sql and json.sql. #}

{# A table has at most 1,600 columns, and three of them are ours. #}
{% macro postgres__most_cells() %}
    {{ return(1597) }}
{% endmacro %}


{# Before version 16 a failed cast to JSON is an error that names no row, so the text is checked
   first. #}
{% macro postgres__json_present_keys(text) -%}
    case when {{ assoc.is_json_of_numbers(text) }}
        then array(
            select key from json_each_text(cast({{ text }} as json))
            where case when value in ('true', 'false') then value = 'true'
                else cast(value as numeric) > 0 end
        )
    end
{%- endmacro %}


{% macro postgres__json_elements(text) -%}
    case when {{ assoc.is_json_of_scalars(text) }}
        then array(select json_array_elements_text(cast({{ text }} as json)))
    end
{%- endmacro %}
