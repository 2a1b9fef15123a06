version: 2

models:
  - name: assoc_sequences
    description: >-
      The ordered lists of elements, each a set of items in one visit, that at least the minimum
      number of customers have. One row per frequent sequence.
    columns:
      - name: sequence_id
        description: >-
          Id of the sequence: a 63-bit hash of its items' text and their order. A single element has
          its itemset's id.
        data_tests: [unique, not_null]
      - name: sequence_text
        description: "The sequence in words, such as `{bread, jam} > {tea}`."
      - name: items
        description: Array of all items, element after element, and sorted within each.
      - name: element_numbers
        description: Array that gives, for each of those items, its element's number from 1.
      - name: element_count
        description: Number of elements.
      - name: set_size
        description: Number of items, from 1 to `max_size`. An item that recurs counts each time.
      - name: customer_count
        description: Number of customers that have the sequence, however often.
      - &support
        name: support
        description: "`customer_count / total_customer_count`"
      - &total
        name: total_customer_count
        description: Number of customers, not counting those of removed rows alone.
      - name: antecedent_id
        description: Id of the sequence without its last element, or null if it has only one.
      - name: consequent_id
        description: Id of the last element, or null if that is the only one.
      - &gap
        name: median_gap
        description: >-
          Median, over the customers that have the sequence, of the time before its last element,
          in their earliest match. In days, or for numbers in their own unit.
      - &expected
        name: expected_customer_count
        description: >-
          Number of customers that would have it if each one's visits with the last item were any of
          their visits. Null unless it is one item and then another.

  - name: assoc_sequence_rules
    description: >-
      What follows what. One row per frequent sequence of several elements that meets the
      thresholds: its last element is the consequent.
    columns:
      - &rule_id
        name: rule_id
        description: The `sequence_id` of the whole sequence.
        data_tests: [unique, not_null]
      - &rule_text
        name: rule_text
        description: "The rule in words, such as `{flour} > {bread, jam} => {tea}`."
      - &antecedent
        name: antecedent
        description: Array of the antecedent's items, element after element.
      - &consequent
        name: consequent
        description: The consequent's items. {{ doc("assoc", "assoc_item_array") }}
      - &antecedent_text
        name: antecedent_text
        description: The antecedent in words.
      - &consequent_text
        name: consequent_text
        description: The consequent in words.
      - &antecedent_id
        name: antecedent_id
        description: The antecedent's `sequence_id`.
      - &consequent_id
        name: consequent_id
        description: The consequent's `sequence_id`.
      - &antecedent_size
        name: antecedent_size
        description: Number of items in the antecedent.
      - &consequent_size
        name: consequent_size
        description: Number of items in the consequent.
      - &customer_count
        name: customer_count
        description: Number of customers that have the antecedent and then the consequent.
      - &antecedent_customer_count
        name: antecedent_customer_count
        description: Number of customers that have the antecedent.
      - &consequent_customer_count
        name: consequent_customer_count
        description: Number of customers that have the consequent at any time.
      - *total
      - *support
      - &confidence
        name: confidence
        description: "`customer_count / antecedent_customer_count`"
      - &lift
        name: lift
        description: The confidence over the consequent's support.
      - *gap
      - *expected
      - &adjusted_lift
        name: adjusted_lift
        description: "`customer_count / expected_customer_count`"
      - &surprise
        name: surprise
        description: >-
          The Poisson log-likelihood ratio of the count against the expected one, negated where it
          is below that.

  - name: assoc_sequence_findings
    description: >-
      The rules that stand out from chance and share no item with a better one. One row per finding.
    columns:
      - name: rank
        description: Place by `surprise`, from 1.
        data_tests: [unique, not_null]
      - name: finding_text
        description: The finding as a sentence with its counts.
      - *rule_id
      - *rule_text
      - *antecedent
      - *consequent
      - *antecedent_text
      - *consequent_text
      - *antecedent_id
      - *consequent_id
      - *antecedent_size
      - *consequent_size
      - *customer_count
      - *antecedent_customer_count
      - *consequent_customer_count
      - *total
      - *support
      - *confidence
      - *lift
      - *gap
      - *expected
      - *adjusted_lift
      - *surprise
