name: assoc
version: "0.1.0"
config-version: 2
require-dbt-version: [">=1.10.6", "<3.0.0"]

model-paths: [models]
macro-paths: [macros]
# tests/ holds pytest files. The dbt tests are declared beside the models.
test-paths: []

models:
  assoc:
    +materialized: table

on-run-end:
  - "{% do assoc.clean_after(results) %}"
