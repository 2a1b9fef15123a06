version: 2

models:
  - name: assoc_also_bought
    description: >-
      Each item's top companions, for a product page. One row per item and companion. Pairs that
      chance explains are left out, unless the var assoc_rank_by names another measure than
      `surprise`. {{ doc("assoc", "assoc_segments") }}
    columns:
      - name: item
        description: The item whose page this is, with the type of the source's item column.
        data_tests: [not_null]
      - name: also_bought
        description: A companion of that item.
        data_tests: [not_null]
      - name: rank
        description: The companion's place, from 1 to the var assoc_top, by the var assoc_rank_by.
      - name: rule_id
        description: >-
          The rule from the item to its companion, in assoc_rules. With the var assoc_level, it may
          be the rule of the item's category, which the column `via` then names.
        data_tests:
          - assoc.unique_in_segment: {arguments: {has_via: true}}
      - name: basket_count
        description: Number of baskets that hold both.
      - name: confidence
        description: Share of the item's baskets that hold the companion, 0 to 1.
      - name: lift
        description: That share over the companion's share of all baskets.
      - name: adjusted_lift
        description: Baskets that hold both, over those that chance would give at equal basket size.
      - name: surprise
        description: How far that count is from chance, as in assoc_rules.
