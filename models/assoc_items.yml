version: 2

models:
  - name: assoc_items
    description: >-
      The frequent items, one to a row. With the var assoc_label or assoc_level it also has
      `item_label`, with assoc_customer `customer_count`, and with assoc_value `item_value` and
      `mean_rest_value`. {{ doc("assoc", "assoc_segments") }}
    columns:
      - name: item
        description: The item, with the type of the source's item column.
        data_tests: [not_null, assoc.unique_in_segment]
      - name: basket_count
        description: Number of baskets that hold it.
      - name: support
        description: Share of all baskets that hold it, 0 to 1.
