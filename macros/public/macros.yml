# The macros that dbt users call. All others are listed in ../hidden.yml.
# dbt warns about an argument that a macro's signature lacks, so settings go in the description.
macros:
  - name: itemsets
    description: >-
      The body of a model that mines frequent itemsets, one to a row. It takes the settings of the
      source, such as `basket`, `item`, `shape` and `by`, and `min_support` or `min_count`,
      `max_size`, `itemsets`, `holdout`, the item constraints (`exclude_item`, `include_item`,
      `antecedent_item`, `consequent_item`), `target`, `customer`, `adjust_all`, `max_candidates`,
      `max_itemsets` and `preset`. `value` names a column of money, and `product_key`, `label`,
      `level`, `across` and `within` name columns of the products. With `top_k` it also takes the
      settings of `assoc.rules`.
    arguments:
      - &source
        name: source
        type: any
        description: A `ref`, a `source`, or the name of a CTE that is written above the call.
      - &products
        name: products
        type: optional[relation]
        description: A `ref` or a `source` with a row per item, which has its name and categories.

  - name: rules
    description: >-
      The body of a model with a row per rule that meets the thresholds. Its settings are
      `min_confidence`, `min_lift`, `min_size`, `max_antecedent_size`, `max_consequent_size`,
      `top_k`,
      `measures`, `non_redundant`, `alpha`, `min_customers`, `max_rules`, `notes` and `preset`.
    arguments:
      - &itemsets
        name: itemsets
        type: relation
        description: A `ref` to a model that calls `assoc.itemsets`.

  - name: findings
    description: >-
      The body of a model with a row per distinct finding, best first. It takes `rank_by`, and for
      itemsets that were mined with `target` the setting `min_customers`.
      If the rules have a `min_size`, give it here too.
    arguments:
      - &rules
        name: rules
        type: relation
        description: A `ref` to a model that calls `assoc.rules`.

  - name: itemset_items
    description: The body of a model with a row per itemset and item, to join to a product table.
    arguments: [*itemsets]

  - name: frequent_items
    description: The body of a model with a row per frequent item, with its label and its value.
    arguments: [*itemsets]

  - name: condensed_itemsets
    description: >-
      The body of a model with the closed or the maximal itemsets. The itemsets model must be mined
      with the setting `itemsets` closed or maximal.
    arguments:
      - *itemsets
      - {name: kind, type: string, description: "`'closed'` or `'maximal'`."}

  - name: summary
    description: The body of a model with one row, of the settings, counts and outcome of a run.
    arguments:
      - *itemsets
      - *rules

  - name: profile
    description: >-
      The body of a model that helps to choose a support. It has a row per support on a ladder, and
      the side table `<model>__run` holds an overview. It takes the settings of the source.
    arguments: [*source]

  - name: score
    description: >-
      The body of a model that recounts rules on another source, one to a row. It takes the settings
      of the source.
    arguments: [*source, *itemsets, *rules, *products]

  - name: evidence
    description: >-
      The body of a model with a row per basket that holds all the items of one rule. It takes
      `rule_id` and the settings of the source.
    arguments: [*source, *rules, *products]

  - name: recommend
    description: >-
      The body of a model with a row per basket and item offered. It takes `top`, `rank_by`,
      `fill_popular` and the settings of the source. With `cart`, give `none` as the source. With a
      model that calls `assoc.sequence_rules`, it has a row per customer and item offered.
    arguments: [*source, *rules, *products]

  - name: also_bought
    description: >-
      The body of a model with a row per item and companion. Its settings are `top`, `rank_by` and
      `for_item`.
    arguments: [*rules]

  - name: evaluate
    description: >-
      The body of a model that measures how well the rules of a source recommend, with a row per
      method. It takes the settings of the command `assoc-rules evaluate`.
    arguments: [*source, *products]

  - name: substitutes
    description: >-
      The body of a model with a row per item and substitute. It takes the settings of the command
      `assoc-rules substitutes`, such as `basket`, `item`, `customer` and `within`.
    arguments: [*source, *products]

  - name: compare
    description: >-
      The body of a model with a row per rule and pair of segments or periods. It takes the settings
      of the command `assoc-rules compare`, such as `by` and `against`, or `time` and `period`.
    arguments: [*source, *products]

  - name: outliers
    description: >-
      The body of a model that scores each row of a source by the rules that it breaks. It takes the
      settings of the command `assoc-rules outliers`, such as `id` and `columns`.
    arguments:
      - *source
      - &optional_rules
        name: rules
        type: optional[relation]
        description: A `ref` to a model of rules. Without it, the rules are learned from the rows.

  - name: exceptions_of
    description: The body of a model with a row per source row and rule that it breaks.
    arguments:
      - name: outliers
        type: relation
        description: A `ref` to a model that calls `assoc.outliers`.

  - name: test_no_rule_exceptions
    description: >-
      The generic test `assoc.no_rule_exceptions`, which fails on each row that breaks a
      near-certain rule. It takes the settings of `assoc.outliers`, by default `min_confidence`
      0.95, `min_support` 0.05 and `max_size` 3.
    arguments:
      - {name: model, type: relation, description: "The model under test, which dbt passes."}
      - *optional_rules

  - name: sequences
    description: >-
      The body of a model that mines frequent sequences, one to a row. It takes the settings of the
      command `assoc-rules sequences`, such as `customer`, `time` and `item`, but for
      `min_confidence`, `min_lift` and `layout`.
    arguments: [*source, *products]

  - name: sequence_rules
    description: >-
      The body of a model with a row per rule of what follows what. Its settings are
      `min_confidence` and `min_lift`.
    arguments:
      - &sequences
        name: sequences
        type: relation
        description: A `ref` to a model that calls `assoc.sequences`.

  - name: sequence_summary
    description: >-
      The body of a model with one row, of the settings, counts and outcome of a search for
      sequences.
    arguments:
      - *sequences
      - &sequence_rules
        name: rules
        type: relation
        description: A `ref` to a model that calls `assoc.sequence_rules`.

  - name: sequence_findings
    description: >-
      The body of a model with a row per distinct sequence rule that stands out from chance, each
      with its rank and a sentence.
    arguments: [*sequence_rules]

  - name: side_table
    description: The relation of a table that lies beside a model, `<model>__<key>`.
    arguments:
      - {name: relation, type: relation, description: A `ref` to the model.}
      - {name: key, type: string, description: "`'run'`, `'bad_data'` or `'exceptions'`."}

  - name: clean
    description: >-
      For `dbt run-operation`: remove the work tables that killed runs left. Its settings are
      `older_than_hours`, by default 24, and `dry_run`.
    arguments:
      - name: schema
        type: optional[string]
        description: The schema to clean. By default it is the target's.

  - name: sas_itemsets
    description: A query of the itemsets with the columns of SAS's PROC ASSOC.
    arguments:
      - *itemsets
      - &max_size
        name: max_size
        type: integer
        description: The run's `max_size`, which sets the number of `ITEM` columns.
      - name: total
        type: optional[string]
        description: The number of baskets as SQL. Only a run with no itemsets needs it.

  - name: sas_rules
    description: A query of the rules with the columns of SAS's PROC RULEGEN.
    arguments: [*rules, *max_size]

  - name: sas_sequence_rules
    description: A query of the sequence rules with the columns of SAS's PROC SEQUENCE.
    arguments: [*sequences, *sequence_rules, *max_size]

  - name: mlxtend_itemsets
    description: A query of the itemsets with the columns of mlxtend's `apriori`.
    arguments: [*itemsets]

  - name: mlxtend_rules
    description: A query of the rules with the columns of mlxtend's `association_rules`.
    arguments: [*rules]

  - name: rule_counts
    description: >-
      The names of the four counts in a table of rules, in the order that the measures take them:
      `assoc.jaccard(*assoc.rule_counts())`.

  - name: support
    description: SQL for the share of all baskets that hold both sides of a rule.
    arguments:
      - &both
        name: both
        type: string
        description: SQL for the number of baskets that hold both sides.
      - &total
        name: total
        type: string
        description: SQL for the number of all baskets.

  - name: confidence
    description: SQL for the share of the antecedent's baskets that hold the consequent.
    arguments:
      - *both
      - &antecedent
        name: antecedent
        type: string
        description: SQL for the number of baskets that hold the antecedent.

  - name: lift
    description: SQL for the confidence over the consequent's support.
    arguments: &counts
      - *both
      - *antecedent
      - name: consequent
        type: string
        description: SQL for the number of baskets that hold the consequent.
      - *total

  - name: conviction
    description: SQL for `(1 - the consequent's support) / (1 - confidence)`, null at confidence 1.
    arguments: *counts

  - name: leverage
    description: SQL for the support less the product of the two sides' supports.
    arguments: *counts

  - name: zhang
    description: SQL for Zhang's measure, from -1 to 1. It is 0 when the sides are independent.
    arguments: *counts

  - name: jaccard
    description: SQL for the share of the baskets with either side that hold both.
    arguments: *counts

  - name: certainty
    description: >-
      SQL for the certainty factor, `(confidence - the consequent's support) / (1 - that support)`.
    arguments: *counts

  - name: kulczynski
    description: SQL for the mean of the confidences of a rule and of its reverse.
    arguments: *counts

  - name: cosine
    description: SQL for the geometric mean of the confidences of a rule and of its reverse.
    arguments: *counts

  - name: imbalance_ratio
    description: SQL for the difference of the sides' counts, over the baskets with either side.
    arguments: *counts

  - name: odds_ratio
    description: SQL for the odds of the consequent with the antecedent, over its odds without.
    arguments: *counts

  - name: chi_squared
    description: SQL for the chi-squared statistic of independence, without Yates's correction.
    arguments: *counts

  - name: fisher_p
    description: >-
      SQL for Fisher's exact test, one-sided: the chance that independent sides share this many
      baskets or more.
    arguments: *counts
