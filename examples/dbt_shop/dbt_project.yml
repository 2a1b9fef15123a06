name: dbt_shop
profile: dbt_shop

# The package is installed as a link to a folder above this one, which makes a loop. Tools that
# walk the repository, such as pytest, skip hidden folders.
packages-install-path: .dbt_packages

flags:
  send_anonymous_usage_stats: false
  version_check: false

models:
  dbt_shop:
    +materialized: table
    staging:
      +materialized: view

# These enable the package's own models: assoc_itemsets, assoc_rules and so on.
vars:
  assoc_source: stg_order_lines
  assoc_basket: order_id
  assoc_item: product
  assoc_products: stg_products
  assoc_label: product_name
  assoc_value: amount
  assoc_rank_by: excess_value
  assoc_top: 3
  assoc_min_confidence: 0.5
