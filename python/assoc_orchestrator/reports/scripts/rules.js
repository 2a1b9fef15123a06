// The cards on baskets, and the links between their filters, table and plots.

function basketCards(baskets, summary) {
  const { rules } = baskets;
  let matching = rules;
  let chosen = null;

  const filters = ruleFilters(baskets, update);
  const table = pagedTable("Rules", ruleColumns(chooseInTable), {
    isChosen: (rule) => rule === chosen,
  });
  const status = element("p", { id: "matching", class: "note", role: "status" });
  const items = itemsCard(baskets, summary, rules.length ? leadingUp(filters.chooseItem) : null);
  const plots = hasCharts() ? rulePlots(rules, chooseInPlot, filters.chooseItem) : null;
  const explorer = card(
    "explorer",
    "Explore the rules",
    selectionNotice(baskets),
    filters.node,
    status,
  );

  function update() {
    matching = filters.matching();
    if (!matching.includes(chosen)) chosen = null;
    fill(status, `${whole(matching.length)} of ${counted(rules.length, "rule")} match.`);
    table.show(matching);
    items.show(filters.segment());
    plots?.show(matching, chosen);
  }

  function choose(rule) {
    chosen = rule;
    table.reveal(rule);
    plots?.show(matching, chosen);
    return table.node.querySelector(".chosen button");
  }

  function chooseInTable(rule) {
    choose(rule).focus();
  }

  function chooseInPlot(rule) {
    choose(rule).closest("tr").scrollIntoView({ block: "nearest" });
  }

  /** For controls further down the page, whose effect would otherwise be out of sight. */
  function leadingUp(action) {
    return (value) => {
      action(value);
      explorer.scrollIntoView();
    };
  }

  update();
  const none = card("rules", "Rules", element("p", {}, "No rule meets the thresholds."));
  return [
    rules.length ? [explorer, plots?.node, card("rules", "Rules", glossary(), table.node)] : none,
    baskets.by && segmentsCard(baskets, summary, leadingUp(filters.chooseSegment)),
    element("div", { class: "pair" }, items.node, runCard(summary)),
  ];
}

function ruleColumns(onChoose) {
  const cell = (rule) => [
    element("button", { class: "sentence", onclick: () => onChoose(rule) }, ruleSentence(rule)),
    note(ruleContext(rule), element("span", { class: "id" }, ` Rule ${rule.id}.`)),
  ];
  return [
    { title: "Rule", order: "strongest first", cell },
    numberColumn("Support", "support", percent),
    numberColumn("Confidence", "confidence", percent),
    numberColumn("Lift", "lift", times),
  ];
}

function selectionNotice({ rules, rule_count, quota, by }) {
  if (!quota) return null;
  const text =
    `This page holds ${whole(rules.length)} of the ${whole(rule_count)} rules: up to` +
    ` ${whole(quota)} each of the strongest, the strongest between two items, the most frequent,` +
    ` and the best ${by ? "of each segment" : "that lead to each item"}.` +
    " A search covers only these.";
  return element("p", { class: "notice" }, text);
}

function glossary() {
  const term = (name) => element("b", {}, name);
  return note(
    [term("Support"), " is the share of all baskets that have every item of the rule. "],
    [term("Confidence"), " is how often the rule holds. "],
    [term("Lift"), " is that share over the share in all baskets; large baskets alone raise it. "],
    "The strongest rules have a high lift on many baskets.",
  );
}
