{# The source's columns, and which of them the settings mean. A column is {name, type, kind, sql},
   where sql is the column of the relation source_rows. #}

{# Input: the answer to describe_steps. #}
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


{# DuckDB and Spark take Tea and tea for one column. Readers keep such names apart with an ending
   that starts so. #}
{% macro case_mark() %}
    {{ return("#case_") }}
{% endmacro %}


{# The columns under the names that their source gave them, for items to be named after. #}
{% macro without_case_marks(columns) %}
    {% set plain = [] %}
    {% for column in columns %}
        {% do plain.append(dict(column, name=column.name.partition(assoc.case_mark())[0])) %}
    {% endfor %}
    {{ return(plain) }}
{% endmacro %}


{# The columns of this name. Letter case and surrounding spaces matter only to choose among them. #}
{% macro columns_named(columns, wanted) %}
    {% set exact, alike, mark = [], [], assoc.case_mark() %}
    {% for column in columns %}
        {% set name = column.name.partition(mark)[0] %}
        {% if wanted in (name, column.name) %}
            {% do exact.append(column) %}
        {% elif name | trim | lower == wanted | trim | lower %}
            {% do alike.append(column) %}
        {% endif %}
    {% endfor %}
    {{ return(exact or alike) }}
{% endmacro %}


{# The names in a setting's value. A command line may give several in one, separated by commas. In
   a list, a name that ends in * stands for all that start so. #}
{% macro wanted_names(columns, value) %}
    {% if value is string %}
        {{ return([value]) }}
    {% endif %}
    {% set names = [] %}
    {% for text in value or [] %}
        {% for name in ([text] if assoc.columns_named(columns, text) else text.split(",")) %}
            {% do names.extend(assoc.names_starting(columns, name) or [name]) %}
        {% endfor %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}


{% macro names_starting(columns, pattern) %}
    {% set names, start = [], pattern | trim | lower %}
    {% for column in columns if start.endswith("*") and not assoc.columns_named(columns, pattern)
        and (column.name | trim | lower).startswith(start[:-1]) %}
        {% do names.append(column.name) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}


{% macro found_columns(columns, value) %}
    {% set found = [] %}
    {% for name in assoc.wanted_names(columns, value) %}
        {% do found.extend(assoc.columns_named(columns, name)) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{# Output: {columns, segment_columns, basket_columns, customer_columns, id_columns, item_column,
           quantity_column, value_column, time_column, item_columns}. The last are for the shapes
           that have many. Baskets have a customer and a time beside their key only if the settings
           have dates_baskets, or no time. #}
{% macro named_columns(columns, settings) %}
    {% set segments = assoc.found_columns(columns, settings.by) %}
    {% set customers = assoc.found_columns(columns, settings.get("customer")) %}
    {% set times = assoc.found_columns(columns, settings.get("time")) %}
    {% set is_dated = settings.get("dates_baskets") %}
    {# Without a key of its own, a basket is what a customer had at one time. #}
    {% set key = assoc.found_columns(columns, settings.basket)
        or (customers + times if customers and times else []) %}
    {% set listed = assoc.found_columns(columns, settings.columns) %}
    {% set target = assoc.found_columns(columns, settings.get("target")) %}
    {% set ids = assoc.found_columns(columns, settings.get("id")) %}
    {% set others = columns | reject("in", key + segments + ids + customers + times)
        | selectattr("is_part", "undefined") | list %}
    {% set lists = others if others | length == 1
        else others | selectattr("kind", "in", ("array", "map")) | list
            or assoc.columns_named(others, "items") %}
    {% set item = assoc.found_columns(columns, settings.item)
        or (lists if settings.shape == "list" and lists | length == 1 else []) %}
    {% set named = {
        "columns": columns,
        "segment_columns": segments,
        "basket_columns": key,
        "customer_columns": customers if is_dated or not times else [],
        "time_column": times[0] if is_dated and times else none,
        "id_columns": columns if settings.get("shows_rows") and not ids else ids,
        "item_column": (item + [none])[0],
        "quantity_column": (assoc.found_columns(columns, settings.quantity) + [none])[0],
        "value_column": (assoc.found_columns(columns, settings.get("value")) + [none])[0],
        "item_columns": listed + target | reject("in", listed) | list if listed else others,
    } %}
    {% set keeps_missing = settings.keep_missing and settings.shape == "lines" %}
    {{ return(assoc.with_missing_kept(named) if keeps_missing else named) }}
{% endmacro %}


{# As SAS has it: a missing item is the item ".", and all rows that lack a key are one basket. #}
{% macro with_missing_kept(named) %}
    {% set key = [] %}
    {% for column in named.basket_columns %}
        {% do key.append(assoc.or_dot(column, assoc.any_missing(named.basket_columns))) %}
    {% endfor %}
    {% set item = assoc.or_dot(named.item_column, assoc.is_missing(named.item_column)) %}
    {{ return(dict(named, basket_columns=key, item_column=item)) }}
{% endmacro %}


{% macro or_dot(column, condition) %}
    {{ return(dict(column, kind="text", type="text", sql=
        "case when " ~ condition ~ " then '.' else " ~ assoc.plain_text(column) ~ " end"
    )) }}
{% endmacro %}
