{# Lines are the one form that every later stage reads. run.lines is a relation of them.
   Columns: basket_1 ... basket_n, item, none of them missing.
   Grain:   one row per basket and item, but repeats may be there. #}

{# The key is the segment columns, and then the basket columns or else the row's number. #}
{% macro key_size(run) %}
    {{ return(run.segment_columns | length + (run.basket_columns | length or 1)) }}
{% endmacro %}


{# The basket key's columns, as a select or group by list. #}
{% macro basket_key(run, prefix="") %}
    {{ return(assoc.numbered(prefix ~ "basket_#", assoc.key_size(run))) }}
{% endmacro %}


{# The join condition for two relations' rows to be of one basket. #}
{% macro same_basket(run, left, right) %}
    {{ return(assoc.numbered(
        left ~ ".basket_# = " ~ right ~ ".basket_#", assoc.key_size(run), " and "
    )) }}
{% endmacro %}


{# The basket key and has_basket of a source row, for a select list. #}
{% macro key_cells(run) -%}
    {% for column in run.segment_columns + run.basket_columns %}
    {{ assoc.cell_value(column) }} as basket_{{ loop.index }},
    {% endfor %}
    not {{ assoc.any_missing(run.segment_columns + run.basket_columns) }} as has_basket
{%- endmacro %}


{# The key under the source's names, or row_number where it has none, for a select list. #}
{% macro named_key(run, relation) -%}
    {% for column in run.segment_columns + (run.basket_columns or [{"name": "row_number"}]) %}
    {{ "," if not loop.first }} {{ relation }}.basket_{{ loop.index }}
        as {{ assoc.quote_name(column.name) }}
    {% endfor %}
{%- endmacro %}


{% macro key_text(run) %}
    {{ return(assoc.numbered(assoc.as_text("basket_#"), assoc.key_size(run), " || '|' || ")) }}
{% endmacro %}
