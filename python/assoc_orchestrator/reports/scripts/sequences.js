// What customers have one after the other, and the rules on what comes next.

function gapText(gap, unit) {
  return unit ? `${rounded(gap)} ${gap === 1 ? unit.replace(/s$/, "") : unit}` : rounded(gap);
}

const gapColumn = (unit) => numberColumn("Median gap", "median_gap", (gap) => gapText(gap, unit));

/** The items of each step. */
function stepsOf({ items, element_numbers }) {
  return [...Map.groupBy(items, (_, place) => element_numbers[place]).values()];
}

const inTurn = (steps) => steps.map((items, place) => [place > 0 && ", then ", chips(items)]);

function sequenceSentence(rule, unit) {
  const steps = stepsOf(rule);
  const expected = rule.expected_customer_count;
  return [
    `Of the ${counted(rule.antecedent_customer_count, "customer")} with `,
    inTurn(steps.slice(0, -1)),
    `, ${whole(rule.customer_count)} (${percent(rule.confidence)}) later had `,
    chips(steps.at(-1), "then"),
    rule.median_gap == null ? "." : `, typically after ${gapText(rule.median_gap, unit)}.`,
    expected != null && ` Chance would give ${byChance(expected)}.`,
  ];
}

function sequencesCard({ rows, count }, unit) {
  const steps = (row) => inTurn(stepsOf(row));
  const columns = [
    { title: "Sequence", order: "commonest first", cell: steps },
    numberColumn("Customers", "customer_count", whole),
    numberColumn("Support", "support", percent),
    gapColumn(unit),
  ];
  return card(
    "sequences",
    "Sequences",
    note(shownOf(rows.length, count, "commonest", "sequence"), " Those of one step come last."),
    searchedTable("Sequences", rows, columns, (row) => row.items),
  );
}

function sequenceRulesCard({ rows, count }, unit) {
  const columns = [
    { title: "Rule", order: "strongest first", cell: (rule) => sequenceSentence(rule, unit) },
    numberColumn("Share", "confidence", percent),
    numberColumn("Times chance", "adjusted_lift", times),
    gapColumn(unit),
  ];
  return card(
    "sequence-rules",
    "What follows what",
    note(
      shownOf(rows.length, count, "strongest", "rule"),
      " Chance is what the same customers would give if their visits came in any order.",
    ),
    searchedTable("Sequence rules", rows, columns, (rule) => rule.items),
  );
}
