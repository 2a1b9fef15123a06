// What customers have one after the other, and the rules on what comes next.

function gapColumn(unit) {
  const noun = (gap) => (gap === 1 ? unit.replace(/s$/, "") : unit);
  const format = (gap) => (unit ? `${rounded(gap)} ${noun(gap)}` : rounded(gap));
  return numberColumn("Median gap", "median_gap", format);
}

function sequencesCard({ rows, count }, unit) {
  const steps = ({ items, element_numbers }) =>
    [...new Set(element_numbers)].map((step) => [
      step > 1 && ", then ",
      chips(items.filter((_, place) => element_numbers[place] === step)),
    ]);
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
  const sentence = (rule) => [
    `Of the ${counted(rule.antecedent_customer_count, "customer")} with `,
    chip(rule.antecedent_text),
    `, ${whole(rule.customer_count)} later had `,
    chip(rule.consequent_text, "then"),
    ".",
  ];
  const columns = [
    { title: "Rule", order: "strongest first", cell: sentence },
    numberColumn("Support", "support", percent),
    numberColumn("Confidence", "confidence", percent),
    numberColumn("Lift", "lift", times),
    gapColumn(unit),
  ];
  const sides = (rule) => [rule.antecedent_text, rule.consequent_text];
  return card(
    "sequence-rules",
    "Sequence rules",
    note(
      shownOf(rows.length, count, "strongest", "rule"),
      " Items in one pair of braces came together, and > means “then”.",
    ),
    searchedTable("Sequence rules", rows, columns, sides),
  );
}
