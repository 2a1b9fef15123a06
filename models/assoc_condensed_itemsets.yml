version: 2

models:
  - name: assoc_condensed_itemsets
    description: >-
      The closed or the maximal rows of `assoc_itemsets`, built when the var `assoc_itemsets` names
      either kind. One row per itemset of that kind. {{ doc("assoc", "assoc_segments") }}
      {{ doc("assoc", "assoc_holdout_counts") }}
    columns:
      - name: itemset_id
        description: '{{ doc("assoc", "assoc_itemset_id") }}'
        data_tests: [assoc.unique_in_segment, not_null]
      - name: items
        description: The items. {{ doc("assoc", "assoc_item_array") }}
      - name: set_size
        description: Number of items, from 1 to `max_size`.
      - name: basket_count
        description: Number of baskets that hold every item.
      - name: support
        description: '{{ doc("assoc", "assoc_support") }}'
      - name: total_basket_count
        description: '{{ doc("assoc", "assoc_total_basket_count") }}'
      - name: superset_basket_count
        description: >-
          Highest `basket_count` among the frequent supersets, even those above `max_size`. Null for
          a maximal itemset, and below `basket_count` for any other closed one.
