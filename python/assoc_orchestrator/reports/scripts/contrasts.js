// What replaces what, and what differs between periods or segments.

function substitutesCard({ rows, count }) {
  const pair = (row) => JSON.stringify([row.item_name, row.substitute_name].toSorted());
  const pairs = [...Map.groupBy(rows, pair).values()].map(([row]) => row);
  const columns = [{ title: "Pair", order: "clearest first", cell: (row) => row.sentence }];
  return card(
    "substitutes",
    "Substitutes",
    note(
      "The same customers buy both, but seldom together. ",
      shownOf(pairs.length, count / 2, "clearest", "pair"),
    ),
    searchedTable("Substitutes", pairs, columns, (row) => [row.sentence]),
  );
}

function comparisonCard({ rows, count }, { stronger, weaker }) {
  const columns = [
    { title: "Difference", order: "clearest first", cell: (row) => row.sentence },
    numberColumn("Times chance", "adjusted_lift", times),
    numberColumn("In the other", "against_adjusted_lift", times),
  ];
  return card(
    "comparison",
    "What differs",
    note(
      `Of ${counted(count, "comparison")}, the link is stronger in ${whole(stronger)} and`,
      ` weaker in ${whole(weaker)}. Chance can explain the rest, or they are too rare to tell.`,
      rows.length < stronger + weaker && ` These are the ${whole(rows.length)} clearest.`,
    ),
    searchedTable("Differences", rows, columns, (row) => [row.sentence]),
  );
}
