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

const CHANGES = {
  stronger: ["Stronger on the left", "Stronger on the right"],
  weaker: ["Stronger on the right", "Stronger on the left"],
  same: ["Chance can explain it", "Chance can explain it"],
  too_rare: ["Too rare to tell", "Too rare to tell"],
};

/** Two segments side by side, on the pairs of items that are a rule in both. */
function segmentPairsCard({ segments, segment_pairs, segment_exclusives, by }, view) {
  const compared = new Set(
    [...segment_pairs, ...segment_exclusives].flatMap((row) => [row.segment, row.other_segment]),
  );
  const choices = segments.filter((row) => compared.has(row.segment));
  const body = element("div");
  const [left, right] = ["left", "right"].map((key, place) => {
    const option = (row) => element("option", { value: row.segment }, segmentName(row));
    const onchange = () => {
      view.set(key, select.value);
      show();
    };
    const select = element("select", { onchange }, choices.map(option));
    select.value = compared.has(view.get(key)) ? view.get(key) : choices[place].segment;
    return select;
  });

  function side(select) {
    const cell = (row) => {
      const of = (name) => row[(row.segment === select.value ? "" : "other_") + name];
      const [count, all] = [of("basket_count"), of("antecedent_basket_count")];
      return [
        `${whole(count)} of ${whole(all)} (${percent(count / all)})`,
        note(`Chance would give ${byChance(of("expected_basket_count"))}.`),
      ];
    };
    return { title: select.selectedOptions[0].text, cell, isLabelled: true };
  }

  function show() {
    const chosen = [left.value, right.value];
    const rows = segment_pairs.filter(
      (row) => chosen.includes(row.segment) && chosen.includes(row.other_segment),
    );
    const rule = (row) => [chips(row.antecedent), " also have ", chips(row.consequent, "then")];
    const verdict = (row) => CHANGES[row.change][row.segment === left.value ? 0 : 1];
    const table = pagedTable("Two segments", [
      { title: "Baskets with", cell: rule },
      side(left),
      side(right),
      { title: "The link beyond chance", cell: verdict },
    ]);
    table.show(rows);
    const exclusive = (one, other) => {
      const lines = segment_exclusives
        .filter((row) => row.segment === one.value && row.other_segment === other.value)
        .map((row) => [
          ruleSentence(row),
          ` Chance would give ${byChance(row.expected_basket_count)}.`,
        ]);
      const title = element("h3", {}, `A rule only in ${one.selectedOptions[0].text}`);
      return lines.length > 0 && element("div", {}, title, sentenceList(lines));
    };
    fill(
      body,
      rows.length ? table.node : note("No pair of items is a rule in both."),
      element("div", { class: "pair" }, exclusive(left, right), exclusive(right, left)),
    );
  }

  show();
  return card(
    "segment-pairs",
    "How two segments differ",
    note(
      "The pairs of items that are a rule in both, with the clearest differences first. Those that",
      " are a rule in only one follow. Those are untested: the other may just be too small.",
    ),
    element("div", { class: "filters" }, [
      field(`${by.join(", ")} on the left`, left),
      field(`${by.join(", ")} on the right`, right),
    ]),
    body,
  );
}
