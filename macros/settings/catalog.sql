{# Every setting is defined here once. The command's options, the API's checks and the dbt vars all
   come from this catalog. `kind` picks the check in checks.sql, and `group` is the part of the work
   that reads the setting. `shapes` lists the shapes that it applies to, and `column` is its name in
   the summary where that differs. #}
{% macro setting_catalog() %}
    {% set catalog = dict(assoc.mining_settings(), **assoc.product_settings()) %}
    {{ return(dict(catalog, **assoc.task_settings())) }}
{% endmacro %}


{% macro mining_settings() %}
    {{ return({
        "shape": {
            "group": "source", "kind": "choice", "default": "lines",
            "choices": ["lines", "list", "rows", "onehot", "table"],
            "help": "How the source holds its baskets. With lines, a row is one item of a basket."
                ~ " With list, a row has an array, map, JSON or delimited text of items. With"
                ~ " rows, items are spread over a row. With onehot, each item has a column. With"
                ~ " table, each cell becomes the item column=value.",
        },
        "basket": {
            "group": "source", "kind": "columns",
            "help": "Column that identifies a basket. Several columns form one key. It is"
                ~ " optional where each row is a basket.",
        },
        "item": {
            "group": "source", "kind": "joined", "shapes": ["lines", "list"],
            "help": "Column that holds the item, or the list of items. Several columns, such as"
                ~ " a product and its size, make one item.",
        },
        "by": {
            "group": "source", "kind": "columns", "column": "segment_columns",
            "help": "Column that splits the baskets into segments. Each segment is mined"
                ~ " separately, with its own total and thresholds.",
        },
        "columns": {
            "group": "source", "kind": "columns", "shapes": ["rows", "onehot", "table"],
            "column": "item_columns",
            "help": "Columns to take items from, such as a,b or q_*. By default all but the key"
                ~ " are used.",
        },
        "quantity": {
            "group": "source", "kind": "column", "shapes": ["lines"],
            "help": "Column of quantities. An item whose sum in a basket is 0 or less is absent.",
        },
        "where": {
            "group": "source", "kind": "text", "column": "row_filter",
            "help": "SQL condition that a row of the source must meet.",
        },
        "missing": {
            "group": "source", "kind": "words", "column": "missing_words",
            "help": "A word that means no value, such as NA. It can be repeated. By default only"
                ~ " `shape` rows has such words: NA, NULL, NaN and the like. Give '' for none.",
        },
        "fill_down": {
            "group": "source", "kind": "columns",
            "help": "Column that is filled only on an order's first line, and holds for all its"
                ~ " lines. Without a name, these are all that make the key or are in `where`.",
        },
        "separator": {
            "group": "source", "kind": "text", "shapes": ["list"], "column": "item_separator",
            "help": "Text between the items of a text list. By default , ; or | is detected.",
        },
        "bins": {
            "group": "source", "kind": "bins", "shapes": ["table"],
            "help": "Number of ranges to cut numeric columns into, 0 for none, or cut points such"
                ~ " as 18,40,65. Write age=4 for one column. By default columns with over 20"
                ~ " values are cut into 5.",
        },
        "decimal_mark": {
            "group": "source", "kind": "choice", "choices": [".", ","],
            "help": "The decimal mark of numbers in text. Give it if the values fit both marks.",
        },
        "null_rows": {
            "group": "source", "kind": "choice", "default": "count",
            "choices": ["ignore", "count", "sample", "all"],
            "help": "What to report of the rows that are removed for lack of a basket or item:"
                ~ " nothing (ignore), their number (count), or also the first 1,000 (sample) or"
                ~ " all of them (all) in bad_data.",
        },
        "keep_missing": {
            "group": "source", "kind": "flag", "default": false, "shapes": ["lines"],
            "help": "Take a missing item as the item '.', and all keyless rows as one basket.",
        },
        "preset": {
            "group": "any", "kind": "choice", "choices": ["tibco", "sas"],
            "help": "Use another tool's defaults. Settings that you give override them.",
        },
        "min_support": {
            "group": "itemsets", "kind": "support",
            "help": "Least share of baskets that hold an itemset, such as 0.01. By default the"
                ~ " data decides: the lowest count, from 10, that gives at most 20,000 itemsets.",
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
            "help": "Leave this item out of every basket. It can be repeated.",
        },
        "include_item": {
            "group": "itemsets", "kind": "items",
            "help": "Keep the rules that have this item on either side. If it is repeated, a rule"
                ~ " needs any one of the items.",
        },
        "antecedent_item": {
            "group": "itemsets", "kind": "items",
            "help": "Keep the rules that have this item on the left. If it is repeated, a rule"
                ~ " needs any one of the items.",
        },
        "consequent_item": {
            "group": "itemsets", "kind": "items",
            "help": "Keep the rules that have only this item on the right. If it is repeated, the"
                ~ " right side may hold only the items named.",
        },
        "target": {
            "group": "itemsets", "kind": "column", "shapes": ["table"], "column": "target_column",
            "help": "Column of a table to explain. The findings are then the conditions that make"
                ~ " each of its values more or less likely.",
        },
        "customer": {
            "group": "itemsets", "kind": "columns",
            "help": "Column that identifies a customer, so that one customer's habit is no finding."
                ~ " Several columns form one key.",
        },
        "value": {
            "group": "itemsets", "kind": "column", "shapes": ["lines"], "column": "value_column",
            "help": "Column with each line's money. Rules and findings then say what they are"
                ~ " worth.",
        },
        "adjust_all": {
            "group": "itemsets", "kind": "flag", "default": false,
            "help": "Allow for basket size in every rule. Without this, a run with over 20,000"
                ~ " itemsets or 2 million lines does so only in rules with one item on each side.",
        },
        "min_customers": {
            "group": "rules", "kind": "count",
            "help": "Least number of customers with a basket that holds a rule.",
        },
        "min_confidence": {
            "group": "rules", "kind": "share", "default": 0.1,
            "help": "Least confidence of a rule, 0 to 1.",
        },
        "min_lift": {
            "group": "rules", "kind": "ratio",
            "help": "Least lift of a rule.",
        },
        "min_size": {
            "group": "rules", "kind": "size",
            "help": "Fewest items in a rule, on both sides together, and in a listed itemset.",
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
            "help": "Keep only this many rules, those with the highest support. No minimum"
                ~ " support is then needed.",
        },
        "measures": {
            "group": "rules", "kind": "choices", "choices": assoc.further_measures(),
            "help": "Further measures to add to the rules. Separate their names by commas, or"
                ~ " give all.",
        },
        "non_redundant": {
            "group": "rules", "kind": "flag", "default": false,
            "help": "Drop a rule if a more general one is at least as confident.",
        },
        "alpha": {
            "group": "rules", "kind": "chance",
            "help": "Keep only significant rules. This is the accepted chance that any of them is"
                ~ " a false discovery, such as 0.05.",
        },
        "notes": {
            "group": "rules", "kind": "text",
            "help": "Text to keep in the summary.",
        },
        "layout": {
            "group": "layout", "kind": "choice", "default": "standard",
            "choices": ["standard", "sas", "mlxtend"],
            "help": "Give the rules and itemsets the standard columns, or those of another tool.",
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
