# In your own project, install from a git URL: see docs/dbt.md.
packages:
  - local: ../..
