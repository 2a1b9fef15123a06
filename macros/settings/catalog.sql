{# Every setting, once. The CLI's options, the API's checks and the dbt vars all come from here.
   `kind` picks the check in checks.sql, and `stage` is the part of the work that reads it. #}
{% macro setting_catalog() %}
    {{ return({
        "basket": {
            "stage": "source", "kind": "columns",
            "help": "Column that identifies a basket. Several columns form one key.",
        },
        "item": {
            "stage": "source", "kind": "column",
            "help": "Column that holds the item.",
        },
        "min_support": {
            "stage": "itemsets", "kind": "support",
            "help": "Least share of baskets that hold an itemset, such as 0.01. By default 5% of"
                ~ " the commonest item's count, and at least 2 baskets.",
        },
        "min_count": {
            "stage": "itemsets", "kind": "count",
            "help": "Least number of baskets that hold an itemset, in place of a share.",
        },
        "max_size": {
            "stage": "itemsets", "kind": "size", "default": 5,
            "help": "Most items in an itemset or rule, 1 to 50.",
        },
        "min_confidence": {
            "stage": "rules", "kind": "share", "default": 0.1,
            "help": "Least confidence of a rule, 0 to 1.",
        },
        "min_lift": {
            "stage": "rules", "kind": "ratio",
            "help": "Least lift of a rule.",
        },
        "max_antecedent_size": {
            "stage": "rules", "kind": "size",
            "help": "Most items on a rule's left side.",
        },
        "max_consequent_size": {
            "stage": "rules", "kind": "size",
            "help": "Most items on a rule's right side.",
        },
        "top_k": {
            "stage": "rules", "kind": "count",
            "help": "Keep this many rules, the most frequent ones. No support is then needed.",
        },
        "max_candidates": {
            "stage": "itemsets", "kind": "count", "default": 250000000,
            "help": "Stop with an error before a level that has more candidates.",
        },
        "max_itemsets": {
            "stage": "itemsets", "kind": "count", "default": 20000000,
            "help": "Stop with an error when the run has, or is heading for, more itemsets.",
        },
        "max_rules": {
            "stage": "rules", "kind": "count", "default": 50000000,
            "help": "Stop with an error if the itemsets could give more rules.",
        },
        "older_than_hours": {
            "stage": "clean", "kind": "ratio", "default": 24,
            "help": "Remove only the tables of runs that began at least this long ago.",
        },
        "dry_run": {
            "stage": "clean", "kind": "flag", "default": false,
            "help": "List the tables, and remove none.",
        },
    }) }}
{% endmacro %}
