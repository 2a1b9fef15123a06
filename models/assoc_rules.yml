version: 2

models:
  - name: assoc_rules
    description: >-
      Rules of the form "baskets that hold the antecedent tend to hold the consequent". One row per
      pair of antecedent and consequent that meets the thresholds.
      {{ doc("assoc", "assoc_segments") }} Each of `measures` adds a column of its name. With
      `holdout`, the four counts, support, confidence and lift come again with the prefix
      `holdout_`, for the baskets that were kept out of mining; `alpha` or the measure `fisher_p`
      then adds `holdout_fisher_p`. With `customer`, `customer_count` is the number of customers
      with a basket that holds both sides.
    columns:
      - name: rule_id
        description: >-
          Id of the rule: a 63-bit hash of its items and the side that each is on. It is as stable
          as the itemsets' ids.
        data_tests: [assoc.unique_in_segment, not_null]
      - name: rule_text
        description: The rule for reading, such as `{bread, butter} => {jam}`.
        data_tests: [not_null]
      - name: antecedent
        description: The items on the left side. {{ doc("assoc", "assoc_item_array") }}
      - name: consequent
        description: The items on the right side. {{ doc("assoc", "assoc_item_array") }}
      - name: antecedent_id
        description: The `itemset_id` of the antecedent.
        data_tests:
          - not_null
          - relationships:
              arguments: {to: "ref('assoc', 'assoc_itemsets')", field: itemset_id}
      - name: consequent_id
        description: The `itemset_id` of the consequent.
        data_tests:
          - not_null
          - relationships:
              arguments: {to: "ref('assoc', 'assoc_itemsets')", field: itemset_id}
      - name: antecedent_size
        description: Number of items in the antecedent, at least 1.
      - name: consequent_size
        description: Number of items in the consequent, at least 1.
      - name: basket_count
        description: Number of baskets that hold both sides.
        data_tests: [not_null]
      - name: antecedent_basket_count
        description: Number of baskets that hold the antecedent.
      - name: consequent_basket_count
        description: Number of baskets that hold the consequent.
      - name: total_basket_count
        description: '{{ doc("assoc", "assoc_total_basket_count") }}'
      - name: support
        description: '{{ doc("assoc", "assoc_support") }}'
        data_tests: [not_null]
      - name: confidence
        description: >-
          Share of the antecedent's baskets that also hold the consequent: `basket_count /
          antecedent_basket_count`.
        data_tests: [not_null]
      - name: lift
        description: >-
          Confidence divided by the consequent's support. It is 1 when the sides are independent,
          and higher when they go together.
        data_tests: [not_null]
      - name: conviction
        description: >-
          `(1 - the consequent's support) / (1 - confidence)`. It is 1 when the sides are
          independent, and null when confidence is 1.
      - name: leverage
        description: >-
          Support minus the product of the two sides' supports, from -0.25 to 0.25. It is 0 when the
          sides are independent.
      - name: expected_basket_count
        description: >-
          Number of baskets that chance would give both sides, among baskets of about equal size. In
          a run with over 20,000 itemsets of two or more items, this and the next two are null
          unless the rule has one item on each side, or `adjust_all`, `alpha` or an item constraint
          is given.
      - name: adjusted_lift
        description: >-
          `basket_count / expected_basket_count`. It is 1 when basket size explains the rule.
      - name: surprise
        description: >-
          How far `basket_count` is from chance, as a Poisson log-likelihood ratio, which weighs
          strength and evidence together. It is negative below the expected count. With `customer`
          it is multiplied by `customer_count / basket_count`.
