{# With `by`, the itemsets table and all tables made from it start with the segment columns and
   segment_id. These macros write the SQL for them, and nothing if there are no segments. #}

{# The segment columns of a result table, as SQL. #}
{% macro segment_names(by) %}
    {% set names = [] %}
    {% for name in by or [] %}
        {% do names.append(assoc.quote_name(name)) %}
    {% endfor %}
    {{ return(names + ["segment_id"] if names else []) }}
{% endmacro %}


{% macro segment_id_column(settings) %}
    {{ return(["segment_id"] if settings.get("by") else []) }}
{% endmacro %}


{# A relation's segment_id and a comma, for a select or group by list. #}
{% macro segment_of(settings, relation) -%}
    {% if settings.get("by") %}{{ relation }}.segment_id,{% endif %}
{%- endmacro %}


{# Ids recur across segments, so a join on them also needs this. #}
{% macro and_segment(settings, left, right) -%}
    {% if settings.get("by") %}and {{ left }}.segment_id = {{ right }}.segment_id{% endif %}
{%- endmacro %}


{# An id of an itemset or rule, as one that does not recur across segments. #}
{% macro id_across_segments(settings, id, prefix="") %}
    {{ return(assoc.bit_xor(prefix ~ id, prefix ~ "segment_id") if settings.get("by")
        else prefix ~ id
    ) }}
{% endmacro %}
