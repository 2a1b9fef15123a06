// The cards on baskets, and the links between their filters, table and plots.

function basketCards(contents) {
  const { baskets, summary } = contents;
  const { rules } = baskets;
  const view = pageView();
  const loading = loadCatalog(contents);
  let catalog = null;
  let matching = rules;
  let chosen = null;

  const filters = ruleFilters(baskets, view, update);
  const table = pagedTable("Rules", ruleColumns(chooseInTable), {
    isChosen: (rule) => rule === chosen,
  });
  const status = element("p", { id: "matching", class: "note", role: "status" });
  const items = itemsCard(baskets, summary, rules.length ? leadingUp(filters.chooseItem) : null);
  const plots = hasCharts() ? rulePlots(baskets, chooseInPlot, filters.chooseItem) : null;
  const explorer = card(
    "rules",
    "Explore the rules",
    selectionNotice(baskets),
    filters.node,
    status,
    table.node,
    glossary(),
    !contents.brief && shareButtons(() => matching),
  );

  function update() {
    const { rules: kept, isSearch, closest } = filters.matching(catalog);
    matching = kept;
    if (!matching.includes(chosen)) chosen = null;
    const pool = isSearch && baskets.quota ? "this page's" : whole(rules.length);
    fill(
      status,
      `${whole(matching.length)} of ${pool} rules match.`,
      isSearch && " ",
      isSearch &&
        (closest === undefined ? catalog.absence : [chip(closest), catalog.standing(closest)]),
    );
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
  loading.then((loaded) => {
    catalog = loaded;
    if (filters.matching(catalog).isSearch) update();
  });
  const none = card("rules", "Rules", element("p", {}, "No rule meets the thresholds."));
  return [
    answerCard(contents, loading, view, leadingUp(filters.chooseItem)),
    baskets.segment_pairs?.length + baskets.segment_exclusives?.length > 0 &&
      segmentPairsCard(baskets, view),
    rules.length ? [explorer, plots?.node] : none,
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
    { title: "Rule", order: "strong and distinct first", cell },
    numberColumn("Support", "support", percent),
    numberColumn("Confidence", "confidence", percent),
    numberColumn("Lift", "lift", times),
  ];
}

function selectionNotice({ rules, rule_count, quota, by }) {
  if (!quota) return null;
  const text =
    `This list holds ${whole(rules.length)} of the ${whole(rule_count)} rules: up to` +
    ` ${whole(quota)} each of the strongest, the strongest between two items, the most frequent,` +
    ` and the best ${by ? "of each segment" : "that lead to each item"}.` +
    " A search for an item adds its own best rules.";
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
