{# Every setting, once. The CLI's options, the API's checks and the dbt vars all come from here.
   `kind` picks the check in checks.sql, and `group` is the part of the work that reads it.
   `shapes` are those that it applies to, and `column` its name in the summary where that
   differs. #}
{% macro setting_catalog() %}
    {{ return(dict(assoc.mining_settings(), **assoc.task_settings())) }}
{% endmacro %}


{% macro mining_settings() %}
    {{ return({
        "shape": {
            "group": "source", "kind": "choice", "default": "lines",
            "choices": ["lines", "list", "rows", "onehot", "table"],
            "help": "lines: a row per basket and item. list: an array, map, JSON or delimited text"
                ~ " per basket. rows: items spread over a row. onehot: a column per item. table:"
                ~ " each cell becomes column=value.",
        },
        "basket": {
            "group": "source", "kind": "columns",
            "help": "Column that identifies a basket. Several columns form one key. Optional where"
                ~ " a row is a basket.",
        },
        "item": {
            "group": "source", "kind": "column", "shapes": ["lines", "list"],
            "help": "Column that holds the item, or the list of items.",
        },
        "by": {
            "group": "source", "kind": "columns", "column": "segment_columns",
            "help": "Column whose values are mined apart, each with its own total and thresholds.",
        },
        "columns": {
            "group": "source", "kind": "columns", "shapes": ["rows", "onehot", "table"],
            "column": "item_columns",
            "help": "Columns to take items from, such as a,b or q_*. By default all but the key.",
        },
        "quantity": {
            "group": "source", "kind": "column", "shapes": ["lines"],
            "help": "Column of quantities. An item whose sum in a basket is 0 or less is absent.",
        },
        "where": {
            "group": "source", "kind": "text", "column": "row_filter",
            "help": "SQL condition that a row of the source must meet.",
        },
        "separator": {
            "group": "source", "kind": "text", "shapes": ["list"], "column": "item_separator",
            "help": "What stands between the items of a text list. By default , ; or |.",
        },
        "bins": {
            "group": "source", "kind": "bins", "shapes": ["table"],
            "help": "Ranges to cut numeric columns into, or 0 for none. By default 5, for columns"
                ~ " with over 20 values.",
        },
        "decimal_mark": {
            "group": "source", "kind": "choice", "choices": [".", ","],
            "help": "The decimal mark of numbers in text, where they do not show it.",
        },
        "null_rows": {
            "group": "source", "kind": "choice", "default": "count",
            "choices": ["ignore", "count", "sample", "all"],
            "help": "Rows without a basket or item are removed. Leave them uncounted, count them,"
                ~ " or also keep the first 1,000 or all of them in bad_data.",
        },
        "keep_missing": {
            "group": "source", "kind": "flag", "default": false, "shapes": ["lines"],
            "help": "Take a missing item as the item '.', and all keyless rows as one basket.",
        },
        "preset": {
            "group": "any", "kind": "choice", "choices": ["tibco", "sas"],
            "help": "Another tool's defaults. Settings that you give override them.",
        },
        "min_support": {
            "group": "itemsets", "kind": "support",
            "help": "Least share of baskets that hold an itemset, such as 0.01. By default 5% of"
                ~ " the commonest item's count, and at least 2 baskets.",
        },
        "min_count": {
            "group": "itemsets", "kind": "count",
            "help": "Least number of baskets that hold an itemset, in place of a share.",
        },
        "max_size": {
            "group": "itemsets", "kind": "size", "default": 5,
            "help": "Most items in an itemset or rule, 1 to 50.",
        },
        "itemsets": {
            "group": "itemsets", "kind": "choice", "default": "all", "column": "itemset_kind",
            "choices": ["all", "closed", "maximal"],
            "help": "Which itemsets to list. The rules stay the same.",
        },
        "holdout": {
            "group": "itemsets", "kind": "chance",
            "help": "Share of baskets to keep out of mining, and to measure each rule on.",
        },
        "exclude_item": {
            "group": "itemsets", "kind": "items",
            "help": "Item to leave out. Can be repeated.",
        },
        "include_item": {
            "group": "itemsets", "kind": "items",
            "help": "Keep the rules that have this item on either side. If repeated, any of them.",
        },
        "antecedent_item": {
            "group": "itemsets", "kind": "items",
            "help": "Keep the rules that have this item on the left. If repeated, any of them.",
        },
        "consequent_item": {
            "group": "itemsets", "kind": "items",
            "help": "Keep the rules that lead to just this item. If repeated, to just these.",
        },
        "min_confidence": {
            "group": "rules", "kind": "share", "default": 0.1,
            "help": "Least confidence of a rule, 0 to 1.",
        },
        "min_lift": {
            "group": "rules", "kind": "ratio",
            "help": "Least lift of a rule.",
        },
        "max_antecedent_size": {
            "group": "rules", "kind": "size",
            "help": "Most items on a rule's left side.",
        },
        "max_consequent_size": {
            "group": "rules", "kind": "size",
            "help": "Most items on a rule's right side.",
        },
        "top_k": {
            "group": "rules", "kind": "count",
            "help": "Keep this many rules, the most frequent ones. No support is then needed.",
        },
        "measures": {
            "group": "rules", "kind": "choices", "choices": assoc.further_measures(),
            "help": "Further measures, separated by commas, or all.",
        },
        "non_redundant": {
            "group": "rules", "kind": "flag", "default": false,
            "help": "Drop a rule if a more general one is at least as confident.",
        },
        "alpha": {
            "group": "rules", "kind": "chance",
            "help": "Keep the significant rules: the chance of any false one, such as 0.05.",
        },
        "notes": {
            "group": "rules", "kind": "text",
            "help": "Text to keep in the summary.",
        },
        "layout": {
            "group": "layout", "kind": "choice", "default": "standard",
            "choices": ["standard", "sas", "mlxtend"],
            "help": "Whose columns the rules and itemsets have.",
        },
        "max_candidates": {
            "group": "itemsets", "kind": "count", "default": 250000000, "is_limit": true,
            "help": "Stop with an error before a level that has more candidates.",
        },
        "max_itemsets": {
            "group": "itemsets", "kind": "count", "default": 20000000, "is_limit": true,
            "help": "Stop with an error when the run has, or is heading for, more itemsets.",
        },
        "max_rules": {
            "group": "rules", "kind": "count", "default": 50000000, "is_limit": true,
            "help": "Stop with an error if the itemsets could give more rules.",
        },
    }) }}
{% endmacro %}
