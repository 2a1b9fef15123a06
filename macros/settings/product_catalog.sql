{# The catalog's settings that name columns of the products, and not of the source. #}
{% macro product_settings() %}
    {{ return({
        "product_key": {
            "group": "itemsets", "kind": "column",
            "help": "Column of the products that holds the item. By default it is named like the"
                ~ " item column.",
        },
        "label": {
            "group": "itemsets", "kind": "columns", "column": "label_columns",
            "help": "Column of the products with the names to show. Several columns form one name.",
        },
        "level": {
            "group": "itemsets", "kind": "columns", "column": "level_columns",
            "help": "Column of the products to mine in place of the item, such as a category."
                ~ " Repeat it, finest first, to mix levels. The item column can be one of them.",
        },
        "across": {
            "group": "itemsets", "kind": "column", "column": "across_column",
            "help": "Column of the products in which the two sides of a rule must differ.",
        },
        "within": {
            "group": "itemsets", "kind": "column", "column": "within_column",
            "help": "Column of the products in which all items of a rule must agree.",
        },
    }) }}
{% endmacro %}


{# The settings that name columns of the source. #}
{% macro source_column_settings() %}
    {% set names, of_products = [], assoc.product_settings() %}
    {% for name, spec in assoc.setting_catalog().items()
        if spec.kind in ("column", "columns", "joined") and name not in of_products %}
        {% do names.append(name) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}


{# Whether items have names besides their keys. #}
{% macro has_names(settings) %}
    {{ return(true if settings.get("label") or settings.get("level") else false) }}
{% endmacro %}
