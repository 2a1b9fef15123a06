{# The catalog's settings for the work other than mining rules (see catalog.sql). #}
{% macro task_settings() %}
    {{ return({
        "rule_id": {
            "group": "evidence", "kind": "ids",
            "help": "The rule whose baskets to list. It can be repeated.",
        },
        "top": {
            "group": "ranking", "kind": "count", "default": 5, "column": "top_count",
            "help": "Most items to offer at once.",
        },
        "rank_by": {
            "group": "ranking", "kind": "choice", "default": "confidence",
            "choices": ["confidence", "lift", "leverage", "support", "surprise", "excess_value"],
            "help": "The measure that ranks items. Each item is ranked by the best rule that"
                ~ " leads to it.",
        },
        "for_item": {
            "group": "companions", "kind": "items",
            "help": "List the companions of only this item, by its key or its label. It can be"
                ~ " repeated.",
        },
        "fill_popular": {
            "group": "recommend", "kind": "flag", "default": false,
            "help": "Fill a short list with the commonest items. The column is_popular marks"
                ~ " them.",
        },
        "cart": {
            "group": "recommend", "kind": "items",
            "help": "Recommend for one cart that holds this item, in place of a source. Repeat it"
                ~ " for each item.",
        },
        "id": {
            "group": "outliers", "kind": "columns", "column": "id_columns",
            "help": "Column that names a row in the results. By default rows are numbered.",
        },
        "explain_top": {
            "group": "outliers", "kind": "count",
            "help": "List the exceptions of only this many rows, the highest in rank.",
        },
        "max_exceptions": {
            "group": "outliers", "kind": "count", "default": 100000000, "is_limit": true,
            "help": "Stop with an error if more exceptions would be written.",
        },
        "time": {
            "group": "sequences", "kind": "joined", "column": "time_column",
            "help": "Column that holds a number, a date or a timestamp. A date and a time of day"
                ~ " may be two columns.",
        },
        "date_order": {
            "group": "sequences", "kind": "choice", "choices": ["dmy", "mdy", "ymd"],
            "help": "The order of day, month and year in text. Give it if the dates fit several"
                ~ " orders.",
        },
        "min_gap": {
            "group": "sequences", "kind": "duration",
            "help": "Least time from one element to the next, such as 3, 12h or 7d.",
        },
        "max_gap": {
            "group": "sequences", "kind": "duration",
            "help": "Most time from one element to the next.",
        },
        "window": {
            "group": "sequences", "kind": "duration", "column": "time_window",
            "help": "Most time from the first element to the last.",
        },
        "same": {
            "group": "sequences", "kind": "duration",
            "help": "An event at most this long after the one before is in the same visit.",
        },
        "max_elements": {
            "group": "sequences", "kind": "size",
            "help": "Most elements, or visits, in a sequence.",
        },
        "max_element_size": {
            "group": "sequences", "kind": "size",
            "help": "Most items in one element.",
        },
        "split_at": {
            "group": "evaluate", "kind": "value",
            "help": "Mine the baskets before this time, such as 2026-10-01, and test on the rest."
                ~ " By default the latest baskets are tested.",
        },
        "against": {
            "group": "compare", "kind": "value", "column": "against_segment",
            "help": "The segment to compare each of the others with. By default each is compared"
                ~ " with all the rest.",
        },
        "period": {
            "group": "compare", "kind": "choice", "column": "period_kind",
            "choices": ["day", "week", "month", "quarter", "year"],
            "help": "Compare each such period with the one before.",
        },
        "older_than_hours": {
            "group": "clean", "kind": "ratio", "default": 24,
            "help": "Remove only the tables of runs that began at least this long ago.",
        },
        "dry_run": {
            "group": "clean", "kind": "flag", "default": false,
            "help": "List the tables, and remove none.",
        },
    }) }}
{% endmacro %}
