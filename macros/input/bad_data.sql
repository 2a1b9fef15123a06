{# The rows that a run removed, as they stand in the source. #}

{% macro keeps_bad_data(settings) %}
    {{ return(settings.null_rows in ("sample", "all")) }}
{% endmacro %}


{# Input: the rows that meet `where`, and a condition that is true where one has no items. #}
{% macro removed_rows(rows, roles, lacks_items, settings) %}
select *
from {{ rows }} as source_rows
where {{ assoc.any_missing(roles.segment_columns + roles.basket_columns) }} or {{ lacks_items }}
{{ "limit 1000" if settings.null_rows == "sample" }}
{% endmacro %}


{# Each column has a quoted alias, by which the Python host tells the user's spelling from an
   engine's folding of our own names.
   Output: the source's columns.
   Grain:  one row per removed row that null_rows keeps. #}
{% macro bad_data_of(table, columns) %}
select
    {% for column in columns %}
    {{ column.sql }} as {{ assoc.quote_name(column.name) }}{{ "," if not loop.last }}
    {% endfor %}
from {{ table }} as source_rows
{% endmacro %}
