version: 2

models:
  - name: assoc_summary
    description: The settings, counts and outcome of the latest run. One row.
    columns:
      - &format_version
        name: format_version
        description: Version of the layout of the result tables.
      - &source
        name: source
        description: Name of the model, seed or source that was mined.
      - &shape
        name: shape
        description: "Shape of the source: `lines`, `list`, `rows`, `onehot` or `table`."
        data_tests: [not_null]
      - name: basket
        description: >-
          Names of the basket columns, separated by commas, or null where each row is a basket.
      - &item
        name: item
        description: Name of the item column, or null where the items come from many columns.
      - name: segment_columns
        description: >-
          The setting `by`: names of the segment columns, separated by commas, or null.
      - &item_columns
        name: item_columns
        description: >-
          The setting `columns`: names of the columns that items came from, separated by commas, or
          null for all but the basket key.
      - &quantity
        name: quantity
        description: Name of the column of quantities, or null.
      - &row_filter
        name: row_filter
        description: "The setting `where`: the SQL condition that rows had to meet, or null."
      - &missing_words
        name: missing_words
        description: "The setting `missing`, as a JSON array, or null if it was not given."
      - &fill_down
        name: fill_down
        description: Names of the columns that were filled down, separated by commas, or null.
      - &item_separator
        name: item_separator
        description: >-
          The setting `separator`: what stands between the items of a text list, or null if it was
          not given.
      - &bins
        name: bins
        description: >-
          Number of ranges that numeric columns were cut into. It is null for the default, and for
          cut points or a setting per column, which `column_ranges` shows.
      - &decimal_mark
        name: decimal_mark
        description: Decimal mark of numbers in text, or null if it was not given.
      - name: null_rows
        description: >-
          What became of removed rows: `ignore` (not counted), `count`, `sample` (the first 1,000
          are kept in `assoc_itemsets__bad_data`) or `all` (all are kept there).
      - name: keep_missing
        description: >-
          True if a missing item was taken as the item `.`, and all rows without a key as one
          basket.
      - name: column_ranges
        description: >-
          For shape table, JSON that gives each column's ranges, by which rules read other rows.
      - &products
        name: products
        description: Name of the table of products, or null.
      - &rows_read
        name: rows_read
        description: Number of rows in the source.
      - &rows_filtered
        name: rows_filtered
        description: Number of rows that do not meet `row_filter`.
      - name: rows_removed
        description: >-
          Number of other rows left out: `rows_without_basket + rows_without_item`. All three are
          null if `null_rows` is `ignore`.
      - name: rows_without_basket
        description: Number of rows left out for a null or blank basket key.
      - name: rows_without_item
        description: Number of rows that have a basket key, left out for a null or blank item.
      - name: missing_cells
        description: >-
          For shapes rows and list, the number of cells that held a word for no value, such as NA.
          It is null if no such words applied.
      - name: baskets_without_purchase
        description: Number of baskets left out because `quantity` leaves nothing in them, or null.
      - name: total_basket_count
        description: '{{ doc("assoc", "assoc_total_basket_count") }}'
      - name: segment_count
        description: Number of segments, which is 1 without `by`.
      - &item_count
        name: item_count
        description: Number of distinct items, frequent or not.
      - &unlisted_item_count
        name: unlisted_item_count
        description: >-
          Number of the source's items that the products lack or give no level, and that keep their
          key. It is null without products.
      - name: min_support
        description: >-
          Least share of baskets that hold an itemset: as given, or else `min_count /
          total_basket_count`. With segments, null unless it was given.
      - name: min_count
        description: >-
          Least number of baskets that hold an itemset: as given, or as worked out from
          `min_support` or the default. With segments, the lowest of theirs.
      - name: max_size
        description: Most items allowed in an itemset or rule.
      - name: itemset_kind
        description: >-
          The setting `itemsets`: `all`, `closed` or `maximal`.
      - name: holdout
        description: Share of baskets kept out of mining, or null.
      - &exclude_item
        name: exclude_item
        description: JSON array of the items left out, or null.
      - name: include_item
        description: JSON array of items of which a rule must have one, or null.
      - name: antecedent_item
        description: JSON array of items of which a rule's left side must have one, or null.
      - name: consequent_item
        description: JSON array of the only items allowed on a rule's right side, or null.
      - name: target_column
        description: "The setting `target`: name of the column to explain, or null."
      - name: customer
        description: Names of the customer columns, separated by commas, or null.
      - name: value_column
        description: "The setting `value`: name of the column of money, or null."
      - name: adjust_all
        description: True if every rule was to allow for basket size, however large the run.
      - &product_key
        name: product_key
        description: Name of the products' key column, or null.
      - name: label_columns
        description: "The setting `label`: the products' columns of names, or null."
      - &level_columns
        name: level_columns
        description: "The setting `level`: the products' columns that were mined, or null."
      - name: across_column
        description: "The setting `across`: the column in which a rule's sides differ, or null."
      - name: within_column
        description: "The setting `within`: the column in which a rule's items agree, or null."
      - name: candidates_per_level
        description: Array of the number of candidate itemsets of each size, from size 1.
      - name: itemsets_per_level
        description: Array of the number of frequent itemsets of each size, from size 1.
      - name: stopped_at_max_size
        description: True if `max_size` ended the search while there were still larger candidates.
      - name: itemset_count
        description: Number of frequent itemsets.
      - name: size_class_depth
        description: >-
          Number of items in the largest rules whose sides were counted by basket size. It is 0
          where all baskets have one size, and null for itemsets of format version 1.
      - name: mining_settings
        description: >-
          JSON of the settings and file options that the itemsets were mined with. Whatever applies
          the rules to another source takes them from here.
      - name: preset
        description: The tool whose defaults were used, `tibco` or `sas`, or null.
      - name: min_customers
        description: Least number of customers with a basket that holds a rule, or null.
      - &min_confidence
        name: min_confidence
        description: Least confidence of a rule.
      - &min_lift
        name: min_lift
        description: Least lift of a rule, or null for no limit.
      - name: min_size
        description: Fewest items in a rule, or null for no limit.
      - name: max_antecedent_size
        description: Most items on a rule's left side, or null for no limit.
      - name: max_consequent_size
        description: Most items on a rule's right side, or null for no limit.
      - name: top_k
        description: Number of rules asked for, the most frequent ones, or null for all.
      - name: measures
        description: Names of the further measures, separated by commas, or null.
      - name: non_redundant
        description: True if a rule was dropped where a more general one is at least as confident.
      - name: alpha
        description: Highest chance that any rule is a false discovery, or null for no such test.
      - name: notes
        description: The text given as `notes`, or null.
      - &layout
        name: layout
        description: Whose columns the rules and itemsets have. In dbt it is always `standard`.
      - &rule_count
        name: rule_count
        description: Number of rules.
        data_tests: [not_null]
      - &advice
        name: advice
        description: When there are no rules, which threshold to lower. Otherwise null.
      - name: output
        description: The schema that holds the itemsets.

  - name: assoc_sequence_summary
    description: The settings, counts and outcome of the latest search for sequences. One row.
    columns:
      - *format_version
      - *source
      - *shape
      - *item
      - *item_columns
      - *quantity
      - *row_filter
      - *missing_words
      - *fill_down
      - *item_separator
      - *bins
      - *decimal_mark
      - *rows_read
      - *rows_filtered
      - name: rows_removed
        description: Number of other rows left out, for one of the next three causes.
      - name: rows_without_time
        description: Number of rows left out for a null or blank time.
      - name: rows_without_customer
        description: Number of rows that have a time, left out for a null or blank customer.
      - name: rows_without_item
        description: Number of rows that have both, left out for a null or blank item.
      - name: visits_without_purchase
        description: Number of visits left out because `quantity` leaves nothing in them, or null.
      - name: total_customer_count
        description: Number of customers.
      - name: visit_count
        description: Number of visits, after `same` has merged them.
      - *item_count
      - name: time_unit
        description: >-
          `days` where the times are dates or timestamps, and null where they are numbers.
      - name: min_support
        description: Least share of customers that have a sequence, as given or as worked out.
      - name: min_count
        description: Least number of customers that have a sequence, as given or as worked out.
      - name: max_size
        description: Most items allowed in a whole sequence.
      - *exclude_item
      - *products
      - *product_key
      - *level_columns
      - *unlisted_item_count
      - name: customer
        description: Names of the customer columns, separated by commas.
      - name: time_column
        description: "The setting `time`: name of the column of times."
      - name: date_order
        description: The order of day, month and year that was given, or null.
      - name: min_gap
        description: Least time between two elements, as given, or null.
      - name: max_gap
        description: Most time between two elements, as given, or null.
      - name: time_window
        description: "The setting `window`: most time from the first element to the last, or null."
      - name: same
        description: Most time between two events of one visit, as given, or null.
      - name: max_elements
        description: Most elements allowed in a sequence, or null.
      - name: max_element_size
        description: Most items allowed in an element, or null.
      - name: candidates_per_level
        description: Array of the number of candidate sequences of each size, from size 1.
      - name: sequences_per_level
        description: Array of the number of frequent sequences of each size, from size 1.
      - name: stopped_at_max_size
        description: True if `max_size` ended the search while there were still larger candidates.
      - name: sequence_count
        description: Number of frequent sequences.
      - *min_confidence
      - *min_lift
      - *layout
      - *rule_count
      - *advice
      - name: output
        description: The schema that holds the sequences.
