{# A task is a group of settings that `runs` other groups. It takes only the settings of theirs that
   it lists as `borrowed`, and may have its own `defaults` and `help` for any of them. #}
{% macro tasks() %}
    {% set mining = ["source", "itemsets", "rules", "layout"] %}
    {% set table = ["columns", "where", "missing", "bins", "decimal_mark"] %}
    {% set shapes = table + ["shape", "item", "quantity", "fill_down", "separator"] %}
    {% set support = [
        "min_support", "min_count", "max_size", "exclude_item", "max_candidates", "max_itemsets"
    ] %}
    {% set rules = [
        "min_confidence", "min_lift", "max_antecedent_size", "non_redundant", "max_rules"
    ] %}
    {% set levels, dates = ["product_key", "level"], ["customer", "time", "date_order"] %}
    {{ return({
        "findings": {
            "runs": [],
            "borrowed": ["min_customers", "min_size", "rank_by"],
            "defaults": {"rank_by": "surprise"},
            "help": {"rank_by": "The measure that ranks findings. With `value`, try excess_value."},
        },
        "recommend": {
            "runs": [],
            "borrowed": dates,
            "help": {"customer": "For sequence rules, the column that identifies a customer."},
        },
        "substitutes": {
            "runs": mining,
            "borrowed": shapes + levels + [
                "basket", "customer", "label", "within", "min_support", "min_count", "exclude_item",
                "max_candidates",
            ],
            "help": {
                "customer": "Column that identifies a customer. Several columns form one key.",
                "within": "Column of the products in which substitutes must agree, such as their"
                    ~ " category.",
                "min_support": "Least share of baskets that hold an item. By default the count is"
                    ~ " the lowest, from 10, whose pairs are quick to test.",
                "min_count": "Least number of baskets that hold an item, in place of a share.",
                "max_candidates": "Stop with an error if the customers have more pairs of items.",
            },
        },
        "compare": {
            "runs": mining,
            "borrowed": shapes + support + levels + dates + [
                "basket", "by", "label", "across", "within", "min_confidence", "max_rules"
            ],
            "defaults": {
                "max_size": 2, "min_confidence": 0, "max_consequent_size": 1, "max_rules": 10000000
            },
            "help": {
                "by": "Column whose segments are compared, such as the store.",
                "min_support": "Least share of baskets that hold a rule, in either group. By"
                    ~ " default the count comes from the data.",
                "min_count": "Least number of baskets that hold a rule, in either group.",
                "min_confidence": "Least confidence of a rule in either group, 0 to 1.",
                "max_rules": "Stop with an error if the comparison would have more rows.",
            },
        },
        "companions": {
            "runs": [],
            "borrowed": [],
            "defaults": {"rank_by": "surprise"},
            "help": {
                "rank_by": "The measure that ranks an item's companions. With surprise, those that"
                    ~ " chance explains are left out.",
            },
        },
        "evaluate": {
            "runs": mining,
            "borrowed": shapes + support + rules + levels + dates + ["basket", "holdout"],
            "defaults": {"holdout": 0.2, "max_consequent_size": 1},
            "help": {
                "holdout": "Share of baskets to keep out of mining, and to hide items in.",
                "time": "Column of times. With it, earlier baskets are mined and later ones"
                    ~ " tested.",
                "customer": "Column that identifies a customer, whose own earlier purchases are"
                    ~ " then tried too. It needs `time`.",
            },
        },
        "outliers": {
            "runs": mining,
            "borrowed": table + support + rules + ["max_consequent_size"],
            "defaults": {"shape": "table", "min_confidence": 0.7},
            "help": {
                "columns": "Columns to look at, such as a,b or q_*. By default all but the id.",
                "min_support": "Least share of rows that hold an itemset. By default the count"
                    ~ " comes from the data, `max_size` is 3 and `min_lift` is 1.1.",
                "min_count": "Least number of rows that hold an itemset, in place of a share.",
            },
        },
        "rule_test": {
            "runs": mining + ["outliers"],
            "borrowed": table + support + rules + ["max_consequent_size", "id", "max_exceptions"],
            "defaults": {
                "shape": "table", "min_support": 0.05, "min_confidence": 0.95, "max_size": 3,
                "max_consequent_size": 1,
            },
        },
        "sequences": {
            "runs": mining,
            "borrowed": shapes + support + levels + ["customer"],
            "help": {
                "level": "Column of the products to mine in place of the item.",
                "customer": "Column that identifies a customer. Several columns form one key.",
                "min_support": "Least share of customers that have a sequence. By default the"
                    ~ " lowest that gives at most 20,000 sequences of several items.",
                "min_count": "Least number of customers that have a sequence, in place of a share.",
                "max_size": "Most items in a whole sequence, 1 to 50. A run that is given neither"
                    ~ " a support nor a limit on elements takes 2.",
                "max_itemsets": "Stop with an error when the run has more sequences.",
            },
        },
        "sequence_rules": {"runs": ["rules", "layout"], "borrowed": ["min_confidence", "min_lift"]},
    }) }}
{% endmacro %}


{# The tasks among these groups, as one. #}
{% macro task_of(groups) %}
    {% set merged = {"runs": [], "borrowed": [], "defaults": {}, "help": {}} %}
    {% for name, task in assoc.tasks().items() if name in groups %}
        {% do merged.runs.extend(task.runs) %}
        {% do merged.borrowed.extend(task.borrowed) %}
        {% do merged.defaults.update(task.get("defaults", {})) %}
        {% do merged.help.update(task.get("help", {})) %}
    {% endfor %}
    {{ return(merged) }}
{% endmacro %}
