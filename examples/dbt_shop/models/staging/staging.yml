models:
  - name: stg_products
    description: The range, with the names that people know.
    columns:
      - name: product
        data_tests: [unique, not_null]

  - name: stg_order_lines
    description: What was sold, with the money for each line.
    columns:
      - name: product
        data_tests:
          - relationships:
              arguments: {to: "ref('stg_products')", field: product}
