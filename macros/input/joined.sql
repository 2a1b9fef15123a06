{# An item or a time that is spread over several columns becomes one more column of the source. Its
   name is the setting's value: their names, with commas between them. #}

{# Output: {relation, columns}, with a column for each such setting. #}
{% macro with_joined_columns(relation, columns, settings) %}
    {% set cells, added, parts = [], [], [] %}
    {% for name, separator in {"item": " / ", "time": " "}.items() if settings.get(name) %}
        {% set found = assoc.found_columns(columns, [settings[name]]) %}
        {% if not assoc.columns_named(columns, settings[name])
            and found | length == settings[name].split(",") | length and found | length > 1 %}
            {% set texts, quoted = [], assoc.quote_name(settings[name]) %}
            {% for column in found %}
                {% do texts.append(assoc.or_null(column, assoc.plain_text(column))) %}
            {% endfor %}
            {% do cells.append(assoc.joined_present(texts, separator) ~ " as " ~ quoted) %}
            {% do parts.extend(found) %}
            {% do added.append({
                "name": settings[name], "type": "text", "kind": "text",
                "sql": "source_rows." ~ quoted,
            }) %}
        {% endif %}
    {% endfor %}
    {% set marked = [] %}
    {% for column in columns %}
        {% do marked.append(dict(column, is_part=true) if column in parts else column) %}
    {% endfor %}
    {{ return({"columns": marked + added, "relation":
        "(select source_rows.*, " ~ cells | join(", ") ~ " from " ~ relation ~ " as source_rows)"
        if cells else relation
    }) }}
{% endmacro %}
