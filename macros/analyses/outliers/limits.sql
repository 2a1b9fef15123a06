{# Every row may break thousands of rules, so exceptions can far outgrow the source. #}

{# Output: per_row, the mean number of rules that a mined row breaks.
   Grain:  one row. #}
{% macro mean_breaks(stage) %}
select {{ assoc.ratio(
    "sum(antecedent_basket_count - basket_count)", "max(total_basket_count)"
) }} as per_row
from {{ stage.rules }} as rules
{% endmacro %}


{# Why the rows cannot be scored, or none. Scoring notes each rule that a group breaks, whether or
   not it is explained, but such a note is far smaller than an exception. #}
{% macro scoring_excess(stage, group_count) %}
    {% set notes = (group_count * stage.breaks_per_row) | int %}
    {% set limit = stage.settings.max_exceptions %}
    {% if notes > 10 * limit %}
        {{ return(
            "The rules would be broken about " ~ assoc.thousands(notes) ~ " times, too many to"
            ~ " score even with `explain_top`; mine with a higher `min_confidence` or a lower"
            ~ " `max_size`, or raise `max_exceptions`."
        ) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{# Output: exception_count, of the rows to explain, and most, of any one of them.
   Grain:  one row. #}
{% macro exception_totals(stage) %}
select sum(rules_broken) as exception_count, max(rules_broken) as most
from {{ assoc.work_table(stage, "ranks") }}
where {{ assoc.is_explained(stage) }}
{% endmacro %}


{# A number of rows whose exceptions are sure to fit. #}
{% macro fitting_rows(stage, totals) %}
    {{ return(stage.settings.max_exceptions // totals.most) }}
{% endmacro %}


{# Why that many exceptions cannot be stored, or none. #}
{% macro exception_excess(stage, totals) %}
    {% set limit = stage.settings.max_exceptions %}
    {% if totals.exception_count > limit %}
        {% set fitting = assoc.fitting_rows(stage, totals) %}
        {{ return(
            "There are " ~ assoc.thousands(totals.exception_count) ~ " exceptions to write, over"
            ~ " the limit of " ~ assoc.thousands(limit) ~ "; "
            ~ ("set `explain_top` to " ~ fitting ~ " or less, or " if fitting else "")
            ~ "raise `max_exceptions`."
        ) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}
