{# Input:  the answer to describe_steps.
   Output: a list of {name, type, kind, sql}, where sql is the column of the relation source_rows. #}
{% macro described_columns(rows) %}
    {% set columns = [] %}
    {% for row in rows %}
        {% set name, type = (row.values() | list)[:2] %}
        {% do columns.append({
            "name": name,
            "type": type,
            "kind": assoc.type_kind(type),
            "sql": "source_rows." ~ assoc.quote_name(name),
        }) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{# The column that a setting names. Letter case and surrounding spaces do not matter. #}
{% macro find_column(columns, setting, wanted) %}
    {% set names = columns | map(attribute="name") | list %}
    {% set choices = "; the columns are " ~ names | join(", ") ~ "." %}
    {% if not wanted %}
        {{ assoc.fail("Name the " ~ setting ~ " column with `" ~ setting ~ "`" ~ choices) }}
    {% endif %}

    {% set alike = [] %}
    {% for column in columns if column.name | trim | lower == wanted | trim | lower %}
        {% do alike.append(column) %}
    {% endfor %}
    {% set matches = alike | selectattr("name", "eq", wanted) | list or alike %}
    {% if matches | length != 1 %}
        {{ assoc.fail(
            "The source has " ~ ("several columns" if matches else "no column") ~ " named \""
            ~ wanted ~ "\" for `" ~ setting ~ "`" ~ choices
        ) }}
    {% endif %}
    {{ return(matches[0]) }}
{% endmacro %}


{# Sort any engine's type name into the few kinds that we treat differently. #}
{% macro type_kind(type_name) %}
    {% set name = type_name | lower %}
    {% if name.endswith("]") or name.startswith("array") %}
        {{ return("array") }}
    {% endif %}
    {% for kind, prefixes in {
        "map": ("map",),
        "struct": ("struct", "row"),
        "text": ("varchar", "char", "text", "string", "enum", "citext", "bpchar", "nvarchar"),
        "float": ("float", "double", "real"),
    }.items() if name.startswith(prefixes) %}
        {{ return(kind) }}
    {% endfor %}
    {{ return("other") }}
{% endmacro %}


{# True where a cell is null, blank, or the NaN that data frames write for a missing number. #}
{% macro is_missing(column) -%}
    ({{ column.sql }} is null
    {%- if column.kind == "text" %} or {{ assoc.is_blank(assoc.as_text(column.sql)) }}
    {%- elif column.kind == "float" %} or {{ assoc.is_nan(column.sql) }}
    {%- endif %})
{%- endmacro %}


{# A cell as a basket key or item. Text compares by its bytes, whatever the column's collation. #}
{% macro cell_value(column) -%}
    {{ assoc.bytewise(assoc.as_text(column.sql)) if column.kind == "text" else column.sql }}
{%- endmacro %}
