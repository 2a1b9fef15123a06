version: 2

models:
  - name: assoc_itemset_items
    description: >-
      The itemsets as rows, to join itemsets or either side of a rule to a product table. One row
      per itemset and item. {{ doc("assoc", "assoc_segments") }}
    columns:
      - name: itemset_id
        description: '{{ doc("assoc", "assoc_itemset_id") }}'
        data_tests:
          - not_null
          - relationships:
              arguments: {to: "ref('assoc', 'assoc_itemsets')", field: itemset_id}
      - name: item
        description: One item of the itemset, with the type of the source's item column.
        data_tests: [not_null]
