// The oddest rows, and the rules that they break.

const rowName = (row) => row.id_values.map((value) => value ?? "(missing)").join(", ");

/** Each reason once, with its oddest rows. */
function reasonsCard({ reasons, ids }) {
  const entry = ([reason, rows]) => {
    const { row_count } = rows[0];
    const line = (row) => [
      element("b", {}, element("bdi", {}, rowName(row))),
      ": ",
      row.explanation,
    ];
    const which = rows.length < row_count ? `The ${rows.length} oddest` : "Which";
    const label = `${which}, by ${ids.join(", ")}`;
    return element(
      "li",
      {},
      [element("b", {}, counted(row_count, "row")), `: ${reason}`],
      element("details", {}, element("summary", {}, label), sentenceList(rows.map(line))),
    );
  };
  const entries = [...Map.groupBy(reasons, ({ reason }) => reason)].map(entry);
  const list = element("ol", { class: "findings" }, entries);
  return entries.length > 0 && card("reasons", "Why rows stand out", list);
}

function outliersCard({ rows, exceptions, ids, row_count, breaking_count }) {
  const reasons = (row) => {
    const broken = exceptions.filter(({ place }) => place === row.place);
    const texts = [row, ...broken].map(({ explanation }) => explanation);
    return [...new Set(texts)].filter(Boolean);
  };
  const cell = (row) => {
    const [plainest, ...others] = reasons(row);
    const more = `${whole(others.length)} more of the ${whole(row.rules_broken)} that it breaks`;
    const list = element(
      "ul",
      {},
      others.map((text) => element("li", {}, text)),
    );
    return [
      element("b", {}, element("bdi", {}, rowName(row))),
      note(plainest ?? (row.rules_broken ? "" : "It breaks no rule.")),
      others.length > 0 && element("details", {}, element("summary", {}, more), list),
    ];
  };
  const columns = [
    { title: ids.join(", "), order: "oddest first", cell },
    numberColumn("Rules broken", "rules_broken", whole),
    numberColumn("Rules held", "rules_held", whole),
    numberColumn("Score", "score", (score) => score.toFixed(3)),
  ];
  return card(
    "outliers",
    "Outliers",
    note(
      shownOf(rows.length, row_count, "oddest", "row"),
      ` ${whole(breaking_count)} ${breaking_count === 1 ? "breaks" : "break"} a rule.`,
      " The score runs from 0 for an ordinary row to 1.",
    ),
    searchedTable("Outliers", rows, columns, (row) => [rowName(row), ...reasons(row)]),
  );
}
