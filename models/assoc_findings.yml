version: 2

models:
  - name: assoc_findings
    description: >-
      The distinct rules that stand out from chance at equal basket size, best first. One row per
      finding, and none if nothing stands out. Any further columns of assoc_rules, such as a
      segment's, are here too.
    columns:
      - name: rank
        description: The finding's place, from 1, by the size of its `surprise`.
        data_tests: [unique, not_null]
      - name: finding_text
        description: The finding as a sentence, with its counts.
        data_tests: [not_null]
      - name: rule_id
        description: Id of the rule behind the finding.
        data_tests: [assoc.unique_in_segment]
      - name: rule_text
        description: The rule's `rule_text`, as in assoc_rules.
      - name: antecedent
        description: The rule's `antecedent`, as in assoc_rules.
      - name: consequent
        description: The rule's `consequent`, as in assoc_rules.
      - name: antecedent_id
        description: The rule's `antecedent_id`, as in assoc_rules.
      - name: consequent_id
        description: The rule's `consequent_id`, as in assoc_rules.
      - name: antecedent_size
        description: The rule's `antecedent_size`, as in assoc_rules.
      - name: consequent_size
        description: The rule's `consequent_size`, as in assoc_rules.
      - name: basket_count
        description: The rule's `basket_count`, as in assoc_rules.
      - name: antecedent_basket_count
        description: The rule's `antecedent_basket_count`, as in assoc_rules.
      - name: consequent_basket_count
        description: The rule's `consequent_basket_count`, as in assoc_rules.
      - name: total_basket_count
        description: The rule's `total_basket_count`, as in assoc_rules.
      - name: support
        description: The rule's `support`, as in assoc_rules.
      - name: confidence
        description: The rule's `confidence`, as in assoc_rules.
      - name: lift
        description: The rule's `lift`, as in assoc_rules.
      - name: conviction
        description: The rule's `conviction`, as in assoc_rules.
      - name: leverage
        description: The rule's `leverage`, as in assoc_rules.
      - name: expected_basket_count
        description: The rule's `expected_basket_count`, as in assoc_rules.
      - name: adjusted_lift
        description: The rule's `adjusted_lift`, as in assoc_rules.
      - name: surprise
        description: The rule's `surprise`, as in assoc_rules.
      - name: items
        description: >-
          The finding's bundle: the largest frequent itemset that holds the rule and keeps at least
          half of its baskets. {{ doc("assoc", "assoc_item_array") }}
      - name: items_basket_count
        description: Number of baskets that hold the whole bundle.
