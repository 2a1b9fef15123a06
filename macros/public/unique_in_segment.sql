{# The generic test of the packaged models' ids, which recur across segments.
   Output: the ids that are there twice, each with its segment_id if there are segments. #}
{% macro test_unique_in_segment(model, column_name) %}
{% set key = ("segment_id, " if var("assoc_by", none) else "") ~ column_name %}
select {{ key }}
from {{ model }}
group by {{ key }}
having count(*) > 1
{% endmacro %}
