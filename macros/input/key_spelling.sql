{# The plain spelling of the basket key's columns: whole floats lose their fraction, and a segment
   that is written in two ways becomes one. A segment's id comes from its text, so where stored
   rules spell one otherwise, the source keeps its own spelling. #}

{# Steps that answer key_1 ... for the columns that may need it, and stored_key_1 ... if stored
   rules spell that segment otherwise. A time is no name, so it stays. #}
{% macro key_spelling_steps(stage) %}
    {% set lines, steps, stored_by = stage.lines, [], stage.settings.get("stored_by") or [] %}
    {% set columns = lines.segment_columns + lines.basket_columns %}
    {% set ends_with_time = stage.settings.get("time") and not stage.settings.basket %}
    {% for column in (columns[:-1] if ends_with_time else columns) %}
        {% set is_number = assoc.has_fractions(column.type) %}
        {% if is_number
            or (column in lines.segment_columns and assoc.type_kind(column.type) == "text") %}
            {% set counts = assoc.whole_counts if is_number else assoc.spelling_counts %}
            {% set is_otherwise = assoc.has_zero_fraction if is_number else assoc.is_unusual %}
            {% do steps.append(assoc.read_step(
                "key_" ~ loop.index, counts(lines.baskets, "basket_" ~ loop.index)
            )) %}
            {% for name in stored_by[loop.index0:loop.index] %}
                {% do steps.append(assoc.read_step("stored_" ~ steps[-1].answer,
                    "select 1 as is_stored from " ~ stage.stored_rules ~ " as rules where "
                    ~ is_otherwise(assoc.as_text(assoc.quote_name(name))) ~ " limit 1"
                )) %}
            {% endfor %}
        {% endif %}
    {% endfor %}
    {{ return(steps) }}
{% endmacro %}


{# Output: spelling_count, plain_count (how many are left once all are plain), unusual_count.
   Grain:  one row. #}
{% macro spelling_counts(relation, text) %}
select
    count(*) as spelling_count,
    count(distinct {{ assoc.plain_unicode("spelling") }}) as plain_count,
    count(case when {{ assoc.is_unusual("spelling") }} then 1 end) as unusual_count
from (select distinct {{ text }} as spelling from {{ relation }} as keyed) as spellings
{% endmacro %}


{% macro with_plain_keys(lines, answers) %}
    {% set cells = [] %}
    {% for key in assoc.key_names(lines) %}
        {% set counts = answers.get("key_" ~ loop.index) %}
        {% set stored = answers.get("stored_key_" ~ loop.index) %}
        {% set plain = key if stored or not counts
            else assoc.plain_number(key, counts[0]) if "whole_count" in counts[0]
            else assoc.plain_segment(key, counts[0], stored is not none) %}
        {% do cells.append(key if plain == key else plain ~ " as " ~ key) %}
    {% endfor %}
    {{ return(
        lines if cells == assoc.key_names(lines)
        else assoc.with_other_key(lines, cells | join(", "))
    ) }}
{% endmacro %}


{# Results are joined to other tables by their segments, so these stay as the source has them,
   unless two are one, or they must match the plain ones of stored rules. #}
{% macro plain_segment(text, counts, meets_rules) %}
    {% set needs_it = counts.plain_count < counts.spelling_count
        or (meets_rules and counts.unusual_count > 0) %}
    {{ return(assoc.bytewise(assoc.plain_unicode(text)) if needs_it else text) }}
{% endmacro %}
