// The controls that choose which rules the table and the plots show.

const SIDES = [
  ["item", "Item on either side", (rule) => itemsOf(rule)],
  ["with", "Baskets with", (rule) => rule.antecedent],
  ["also", "Also have", (rule) => rule.consequent],
];

function ruleFilters({ rules, by, segments }, view, onChange) {
  const searches = SIDES.map(([key, label, items]) => {
    const node = searchField(label, changed);
    node.control.value = view.get(key);
    return { key, node, items, input: node.control };
  });
  const sliders = [
    slider("Support", rules, "support", percent, view, changed),
    slider("Confidence", rules, "confidence", percent, view, changed),
    slider("Lift", rules, "lift", times, view, changed),
  ];
  const simple = element("input", { type: "checkbox", onchange: changed });
  const names = new Map();
  for (const row of by ? [...segments, ...rules] : []) names.set(row.segment, segmentName(row));
  const options = [["", "All segments"], ...names].map(([value, name]) =>
    element("option", { value }, name),
  );
  const segment = element("select", { onchange: changed }, options);
  simple.checked = Boolean(view.get("simple"));
  segment.value = names.has(view.get("segment")) ? view.get("segment") : "";

  function changed() {
    for (const { key, input } of searches) view.set(key, input.value);
    for (const { measure, least } of sliders) view.set(measure, least());
    view.set("simple", simple.checked);
    view.set("segment", segment.value);
    onChange();
  }

  function clear() {
    for (const { input } of searches) input.value = "";
    for (const { reset } of sliders) reset();
    simple.checked = false;
    segment.value = "";
    changed();
  }

  /** The rules that match, and the item that the first search means. A search looks further than
   * the page's own list, and puts the rules of its closest name first. */
  function matching(catalog) {
    const tests = sliders.map(
      ({ measure, least }) =>
        (rule) =>
          rule[measure] >= least(),
    );
    const asked = catalog ? searches.filter(({ input }) => input.value.trim()) : [];
    const found = asked.map(({ input }) => catalog.search(input.value));
    asked.forEach(({ items }, place) => {
      const wanted = new Set(found[place]);
      tests.push((rule) => items(rule).some((item) => wanted.has(item)));
    });
    if (segment.value) tests.push((rule) => rule.segment === segment.value);
    const pool = asked.length ? catalog.rules : rules;
    if (simple.checked) {
      const explained = explainedRules(pool);
      tests.push((rule) => !explained.has(rule));
    }
    const closest = found[0]?.[0];
    const lacksClosest = (rule) => !itemsOf(rule).includes(closest);
    const kept = pool.filter((rule) => tests.every((test) => test(rule)));
    return {
      rules: asked.length
        ? kept.toSorted((a, b) => lacksClosest(a) - lacksClosest(b))
        : distinctFirst(kept),
      isSearch: asked.length > 0,
      closest,
    };
  }

  const setter = (control) => (value) => {
    control.value = value;
    changed();
  };
  const node = element(
    "div",
    { class: "filters", role: "search" },
    [...searches, ...sliders].map(({ node }) => node),
    by && field(by.join(", "), segment),
    element("label", { class: "check" }, simple, "Hide rules that a simpler one explains"),
    element("button", { class: "plain", onclick: clear }, "Clear filters"),
  );
  return {
    node,
    matching,
    segment: () => segment.value,
    chooseSegment: setter(segment),
    chooseItem: (item) => setter(searches[0].input)(`"${item}"`),
  };
}

/** The rules whose `items` are in no earlier one of them. */
function distinct(rules, items = itemsOf) {
  const used = new Set();
  return rules.filter((rule) => {
    if (items(rule).some((item) => used.has(item))) return false;
    for (const item of items(rule)) used.add(item);
    return true;
  });
}

/** The strongest rules are mostly one group of items in every arrangement. */
const distinctFirst = (rules) => [...new Set([...distinct(rules), ...rules])];

/** Its stops are the rules' own values to two digits, so it suits any spread of them. */
function slider(label, rules, measure, format, view, onChange) {
  const values = rules.map((rule) => rule[measure]);
  const highest = Math.max(...values);
  const round = new Set(values.map((value) => Number(value.toPrecision(2))));
  const stops = [0, ...[...round].filter((stop) => stop <= highest).sort((a, b) => a - b)];
  const range = { type: "range", min: 0, max: stops.length - 1, value: 0, "aria-label": label };
  const input = element("input", range);
  const shown = element("b");

  function describe() {
    const least = stops[input.value];
    shown.textContent = input.ariaValueText = least ? `at least ${format(least)}` : "any";
  }

  function reset() {
    input.value = 0;
    describe();
  }

  input.addEventListener("input", describe);
  input.addEventListener("input", onChange);
  input.value = Math.max(0, stops.indexOf(Number(view.get(measure))));
  describe();
  const least = () => stops[input.valueAsNumber];
  return { node: field([`${label}: `, shown], input), measure, least, reset };
}

/** The rules for which another, with only some of their conditions, is at least as confident. */
function explainedRules(rules) {
  const explains = (general, rule) =>
    general.confidence >= rule.confidence &&
    general.antecedent.length < rule.antecedent.length &&
    general.antecedent.every((item) => rule.antecedent.includes(item));
  const rivals = Map.groupBy(rules, (rule) => JSON.stringify([rule.segment, rule.consequent]));
  const explainedIn = (group) => group.filter((rule) => group.some((by) => explains(by, rule)));
  return new Set([...rivals.values()].flatMap(explainedIn));
}
