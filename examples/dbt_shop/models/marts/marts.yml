models:
  - name: product_pages
    description: Up to three companions for each product's page.
    columns:
      - name: product
        data_tests: [not_null]
      - name: place
        data_tests:
          - accepted_values:
              arguments: {values: [1, 2, 3], quote: false}

  - name: weekly_findings
    description: What sells together beyond chance, with the most valuable first.
    columns:
      - name: rank
        data_tests: [unique]

exposures:
  - name: web_shop
    type: application
    description: The shop reads product_pages once a night.
    depends_on: ["ref('product_pages')"]
    owner: {name: Web team}
