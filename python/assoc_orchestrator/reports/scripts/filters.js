// The controls that choose which rules the table and the plots show.

const SIDES = [
  ["Item on either side", (rule) => itemsOf(rule)],
  ["Baskets with", (rule) => rule.antecedent],
  ["Also have", (rule) => rule.consequent],
];

function ruleFilters({ rules, by, segments }, onChange) {
  const changed = () => onChange();
  const searches = SIDES.map(([label, items]) => {
    const node = searchField(label, changed);
    return { node, items, input: node.control };
  });
  const sliders = [
    slider("Support", rules, "support", percent, changed),
    slider("Confidence", rules, "confidence", percent, changed),
    slider("Lift", rules, "lift", times, changed),
  ];
  const simple = element("input", { type: "checkbox", onchange: changed });
  const names = new Map();
  for (const row of by ? [...segments, ...rules] : []) names.set(row.segment, segmentName(row));
  const options = [["", "All segments"], ...names].map(([value, name]) =>
    element("option", { value }, name),
  );
  const segment = element("select", { onchange: changed }, options);
  let explained;

  function clear() {
    for (const { input } of searches) input.value = "";
    for (const { reset } of sliders) reset();
    simple.checked = false;
    segment.value = "";
    changed();
  }

  function matching() {
    const tests = sliders.map(({ test }) => test);
    for (const { input, items } of searches.filter(({ input }) => input.value.trim())) {
      const matches = matcher(input.value);
      tests.push((rule) => items(rule).some(matches));
    }
    if (segment.value) tests.push((rule) => rule.segment === segment.value);
    if (simple.checked) {
      explained ??= explainedRules(rules);
      tests.push((rule) => !explained.has(rule));
    }
    return rules.filter((rule) => tests.every((test) => test(rule)));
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

/** Its stops are the rules' own values to two digits, so it suits any spread of them. */
function slider(label, rules, measure, format, onChange) {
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
  reset();
  const test = (rule) => rule[measure] >= stops[input.valueAsNumber];
  return { node: field([`${label}: `, shown], input), test, reset };
}

/** The rules for which another, with only some of their conditions, is at least as confident. */
function explainedRules(rules) {
  const explains = (general, rule) =>
    general.confidence >= rule.confidence &&
    general.antecedent.length < rule.antecedent.length &&
    general.antecedent.every((item) => rule.antecedent.includes(item));
  const rivals = new Map();
  for (const rule of rules) {
    const key = JSON.stringify([rule.segment, rule.consequent]);
    if (!rivals.has(key)) rivals.set(key, []);
    rivals.get(key).push(rule);
  }
  const explainedIn = (group) => group.filter((rule) => group.some((by) => explains(by, rule)));
  return new Set([...rivals.values()].flatMap(explainedIn));
}
