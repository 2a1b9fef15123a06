{# The rows that a run removed. Each column has a quoted alias, by which the Python host tells the
   user's spelling from an engine's folding of our own names.
   Output: the source's columns.
   Grain:  one row per removed row that null_rows keeps. #}
{% macro bad_data_of(run) %}
select
    {% for column in run.columns %}
    {{ column.sql }} as {{ assoc.quote_name(column.name) }}{{ "," if not loop.last }}
    {% endfor %}
from {{ assoc.work_table(run, "bad_data") }} as source_rows
{% endmacro %}
