{# The catalog's settings for the work other than mining rules (see catalog.sql). #}
{% macro task_settings() %}
    {{ return({
        "rule_id": {
            "stage": "evidence", "kind": "id",
            "help": "The rule whose baskets to list.",
        },
        "top": {
            "stage": "ranking", "kind": "count", "default": 5, "column": "top_count",
            "help": "Most items to offer at once.",
        },
        "rank_by": {
            "stage": "ranking", "kind": "choice", "default": "confidence",
            "choices": ["confidence", "lift", "leverage", "support"],
            "help": "The measure by which the best rule behind an item ranks it.",
        },
        "fill_popular": {
            "stage": "recommend", "kind": "flag", "default": false,
            "help": "Top up with the commonest items, which the column is_popular marks.",
        },
        "cart": {
            "stage": "recommend", "kind": "items",
            "help": "An item of the one cart to recommend for, in place of a source. Repeat it.",
        },
        "id": {
            "stage": "outliers", "kind": "columns", "column": "id_columns",
            "help": "Column that names a row in the results. By default rows are numbered.",
        },
        "explain_top": {
            "stage": "outliers", "kind": "count",
            "help": "List the exceptions of only this many rows, the highest in rank.",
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


{# A stage that `runs` others takes only the settings of theirs that are `borrowed`, and may have
   its own `defaults` for any of them. The last of these stages decides. #}
{% macro task_of(stages) %}
    {% set mining = ["source", "itemsets", "rules", "layout"] %}
    {% set thresholds = [
        "min_support", "min_count", "max_size", "exclude_item", "min_confidence", "min_lift",
        "max_antecedent_size", "non_redundant", "max_candidates", "max_itemsets", "max_rules",
    ] %}
    {% set table = ["columns", "where", "bins", "decimal_mark", "max_consequent_size"] %}
    {{ return({
        "evaluate": {
            "runs": mining,
            "borrowed": thresholds + [
                "shape", "basket", "item", "columns", "quantity", "where", "separator", "bins",
                "decimal_mark", "holdout",
            ],
            "defaults": {"holdout": 0.2, "max_consequent_size": 1},
        },
        "outliers": {
            "runs": mining,
            "borrowed": thresholds + table,
            "defaults": {"shape": "table", "min_support": 0.3, "min_confidence": 0.7},
        },
        "rule_test": {
            "runs": mining + ["outliers"],
            "borrowed": thresholds + table + ["id"],
            "defaults": {
                "shape": "table", "min_support": 0.05, "min_confidence": 0.95, "max_size": 3,
                "max_consequent_size": 1,
            },
        },
    }.get(stages[-1], {"runs": [], "borrowed": [], "defaults": {}})) }}
{% endmacro %}
