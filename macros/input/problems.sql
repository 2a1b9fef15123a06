{# Why the settings do not fit these columns, or none if they do. #}
{% macro columns_problem(columns, settings) %}
    {{ return(
        assoc.name_problem("The source", columns, settings, assoc.source_column_settings())
        or assoc.name_problem(
            "The source", columns, {"bins": assoc.binned_names(settings)}, ["bins"]
        )
        or assoc.role_problem(columns, settings)
    ) }}
{% endmacro %}


{% macro column_choices(columns) %}
    {{ return("; the columns are " ~ columns | map(attribute="name") | join(", ") ~ ".") }}
{% endmacro %}


{# In the settings with these names, each name of a column must mean just one of the owner's. #}
{% macro name_problem(owner, columns, settings, names) %}
    {% for setting in names if settings.get(setting) %}
        {% for name in assoc.wanted_names(columns, settings[setting])
            if name or setting != "fill_down" %}
            {% set count = assoc.columns_named(columns, name) | length %}
            {% if count != 1 %}
                {{ return(
                    owner ~ " has " ~ ("several columns" if count else "no column") ~ " named \""
                    ~ name ~ "\" for `" ~ setting ~ "`" ~ assoc.column_choices(columns)
                ) }}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{# The shape must have the columns that it needs, each in one role. #}
{% macro role_problem(columns, settings) %}
    {% set shape, choices = settings.shape, assoc.column_choices(columns) %}
    {% set named = assoc.named_columns(columns, dict(settings, keep_missing=false)) %}
    {% set item = named.item_column %}
    {% set clash = assoc.name_clash(named.segment_columns, assoc.result_names()) %}
    {% if clash %}
        {{ return(clash) }}
    {% elif shape == "lines" and not named.basket_columns %}
        {{ return("Name the basket column with `basket`, or give another `shape`" ~ choices) }}
    {% elif shape not in ("lines", "list") %}
        {{ return(none if named.item_columns else "No column is left to hold items" ~ choices) }}
    {% elif not item %}
        {{ return("Name the item column with `item`" ~ choices) }}
    {% elif item in named.basket_columns %}
        {{ return(
            ("`basket`" if settings.basket else "`customer` or `time`")
            ~ " and `item` both name " ~ item.name ~ "; they must be different columns."
        ) }}
    {% elif shape == "lines" and item.kind in ("array", "map", "struct") %}
        {{ return("The column " ~ item.name ~ " has type " ~ item.type ~ "; give `shape` list.") }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{# The names that a segment column cannot have. #}
{% macro result_names() %}
    {{ return(assoc.rule_counts() + assoc.further_measures() + [
        "segment_id", "itemset_id", "items", "item", "set_size", "rule_id", "rule_text",
        "antecedent", "consequent", "support", "confidence", "lift", "conviction", "leverage",
        "change", "expected_basket_count", "adjusted_lift", "surprise", "customer_count", "rank",
        "finding_text", "items_basket_count", "item_label", "item_names", "across_count",
        "itemset_value", "mean_basket_value", "excess_value",
    ]) }}
{% endmacro %}


{# Why these columns cannot stand in a table beside those with our names, or none if they can. #}
{% macro name_clash(columns, ours) %}
    {% for column in columns if column.name | lower in ours %}
        {{ return("Results have their own column " ~ column.name | lower ~ "; rename yours.") }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}
