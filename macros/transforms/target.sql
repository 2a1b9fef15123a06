{# A target column asks for the rules that lead to one of its values.
   Result: the arguments, with those values as the setting consequent_item. #}
{% macro target_stage() %}
    {{ return({
        "start": assoc.read_target_values,
        "arguments": {
            "lines": "The lines of a table.",
            "settings": "The settings, which name the target.",
            "reading": "What was read.",
        },
    }) }}
{% endmacro %}


{% macro most_target_values() %}
    {{ return(1000) }}
{% endmacro %}


{% macro read_target_values(stage) %}
    {% set start = assoc.without_case_marks(
        assoc.found_columns(stage.reading.roles.columns, stage.settings.target)
    )[0].name ~ "=" %}
    {% set select %}
    select item
    from {{ stage.lines.item_counts }} as all_items
    where line_count > 0
        and substring(item, 1, {{ start | length }}) = {{ assoc.quote_text(start) }}
    limit {{ assoc.most_target_values() + 1 }}
    {% endset %}
    {{ return(assoc.continue_with(assoc.take_target_values, [assoc.read_step("found", select)])) }}
{% endmacro %}


{% macro take_target_values(stage, answers) %}
    {% set items, most = answers.found | map(attribute="item") | sort, assoc.most_target_values() %}
    {% if items | length < 2 or items | length > most %}
        {{ return(assoc.refuse(
            "`target` must name a column with 2 to " ~ assoc.thousands(most) ~ " values that is no"
            ~ " key, but " ~ stage.settings.target ~ " gives "
            ~ ("more" if items | length > most else items | length) ~ "."
        )) }}
    {% endif %}
    {{ return(assoc.finish_with(
        dict(assoc.fields_of(stage), settings=dict(stage.settings, consequent_item=items))
    )) }}
{% endmacro %}
