// The segments, side by side.

function segmentsCard({ segments, rules, by }, summary, onChoose) {
  const name = (row) => {
    const onclick = () => onChoose(row.segment);
    const best = rules.find((rule) => rule.segment === row.segment);
    return [
      element("button", { class: "link", onclick }, element("bdi", {}, segmentName(row))),
      best && note(ruleSentence(best)),
    ];
  };
  const columns = [
    { title: by.join(", "), cell: name },
    numberColumn("Baskets", "total_basket_count", whole),
    numberColumn("Itemsets", "itemset_count", whole),
    numberColumn("Rules", "rule_count", whole),
  ];
  const shown = shownOf(segments.length, summary.segment_count, "largest", "segment");
  return card(
    "segments",
    "Segments",
    note(shown, " Those without a frequent item are left out. Choose one to see its rules."),
    searchedTable("Segments", segments, columns, (row) => row.segment_values),
  );
}
