{# The generic test of the packaged models' ids, which recur across segments. In also_bought,
   which has_via, they also recur in the rows that items take from their categories.
   Output: the ids that are there twice, each with its segment_id if there are segments. #}
{% macro test_unique_in_segment(model, column_name, has_via=false) %}
{% set key = ("segment_id, " if var("assoc_by", none) else "") ~ column_name %}
select {{ key }}
from {{ model }}
{{ "where via is null" if has_via and var("assoc_level", none) }}
group by {{ key }}
having count(*) > 1
{% endmacro %}
