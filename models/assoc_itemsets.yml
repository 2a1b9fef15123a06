version: 2

models:
  - name: assoc_itemsets
    description: >-
      The sets of items that are found together in at least the minimum number of baskets. One row
      per frequent itemset. {{ doc("assoc", "assoc_segments") }}
      {{ doc("assoc", "assoc_holdout_counts") }} With `itemsets` closed or maximal it keeps all its
      rows, which the rules need, and gains the `superset_basket_count` of
      `assoc_condensed_itemsets`.
    columns:
      - name: itemset_id
        description: '{{ doc("assoc", "assoc_itemset_id") }}'
        data_tests: [assoc.unique_in_segment, not_null]
      - name: items
        description: The items. {{ doc("assoc", "assoc_item_array") }}
        data_tests: [not_null]
      - name: set_size
        description: Number of items, from 1 to `max_size`.
      - name: basket_count
        description: Number of baskets that hold every item.
        data_tests: [not_null]
      - name: support
        description: '{{ doc("assoc", "assoc_support") }}'
        data_tests: [not_null]
      - name: total_basket_count
        description: '{{ doc("assoc", "assoc_total_basket_count") }}'
