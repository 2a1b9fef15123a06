// The head of the page, and the account of the run at its foot.

const TITLES = [
  ["baskets", "summary", "What goes together"],
  ["outliers", "outlier_summary", "What stands out"],
  ["sequences", "sequence_summary", "What comes next"],
  ["comparison", "comparison_summary", "What has changed"],
  ["substitutes", "substitute_summary", "What replaces what"],
];

function pageHeader(contents) {
  const { summary, baskets, findings, outliers, sequences, sequence_rules } = contents;
  const [, summaryName, title] = TITLES.find(([group]) => contents[group]);
  const read = contents[summaryName];
  const figures = [
    ["Baskets", summary?.total_basket_count],
    ["Items", summary?.item_count],
    ["Segments", baskets?.by ? summary.segment_count : null],
    ["Rules", baskets?.rule_count],
    ["Findings", findings?.count],
    ["Rows scored", outliers?.row_count],
    ["Rows that break a rule", outliers?.breaking_count],
    ["Sequences", sequences?.count],
    ["Sequence rules", sequence_rules?.count],
  ].filter(([, count]) => count != null);
  document.title = read ? `${title}: ${read.source}` : title;
  return element(
    "header",
    {},
    element("h1", {}, title),
    read &&
      note(
        `From ${counted(read.rows_read, "row")} of `,
        element("bdi", {}, read.source),
        read.row_filter && `, where ${read.row_filter}`,
      ),
    summary?.notes && element("p", {}, summary.notes),
    facts(
      "figures",
      figures.map(([name, count]) => [name, whole(count)]),
    ),
    summary?.advice && element("p", { class: "notice" }, summary.advice.replaceAll("`", "")),
  );
}

function facts(kind, pairs) {
  const fact = ([name, text]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, text));
  return element("dl", { class: kind }, pairs.filter(([, text]) => text).map(fact));
}

function runCard(run) {
  const sizes = (run.itemsets_per_level ?? []).filter(Boolean).map(whole).join(" · ");
  const support = [
    run.min_support && percent(run.min_support),
    run.min_count && `at least ${counted(run.min_count, "basket")}`,
  ];
  const cap = run.stopped_at_max_size ? ", which stopped the search: larger ones may exist" : "";
  const shown = facts("facts", [
    ["Basket column", run.basket],
    ["Item column", run.item],
    ["Customer column", run.customer],
    ["Column explained", run.target_column],
    ["Rows filtered out", run.rows_filtered && `${whole(run.rows_filtered)} by ${run.row_filter}`],
    ["Rows without a basket", run.rows_without_basket && whole(run.rows_without_basket)],
    ["Rows without an item", run.rows_without_item && whole(run.rows_without_item)],
    ["Cells without a value", run.missing_cells && whole(run.missing_cells)],
    ["Minimum support", support.filter(Boolean).join(", ")],
    ["Minimum confidence", percent(run.min_confidence)],
    ["Minimum lift", run.min_lift && times(run.min_lift)],
    ["Minimum customers", run.min_customers && whole(run.min_customers)],
    ["Largest itemset allowed", counted(run.max_size, "item") + cap],
    ["Itemsets by size", sizes],
    ["Most frequent rules kept", run.top_k && whole(run.top_k)],
    ["Redundant rules", run.non_redundant && "Left out"],
    ["Significance level", run.alpha && String(run.alpha)],
    ["Holdout", run.holdout && `${percent(run.holdout)} of the baskets, not counted above`],
    ["Items left out", run.exclude_item],
    ["Items asked for", run.include_item],
    ["Asked for on the left", run.antecedent_item],
    ["Asked for on the right", run.consequent_item],
  ]);
  return card("run", "How the rules were found", shown);
}
