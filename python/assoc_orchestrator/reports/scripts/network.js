// Items joined by rules. A rule is a dot, with lines from its left side and arrows to its right.

const LINE_LETTERS = 15;
const MOST_RULES = 24;
const LARGEST_GROUP = 4;
// The share of the plot that labels may take before lines get lost among them.
const LABEL_SHARE = 0.3;

/** An item's name on up to three lines, with its rough size. Names often differ only at the end. */
function labelOf(item) {
  const wrapped = item.match(new RegExp(`\\S.{0,${LINE_LETTERS - 1}}(?=\\s|$)|\\S+`, "gu")) ?? [
    item,
  ];
  const lines = wrapped.length > 3 ? [...wrapped.slice(0, 2), `…${wrapped.at(-1)}`] : wrapped;
  const letters = Math.min(LINE_LETTERS + 5, Math.max(...lines.map((line) => line.length)));
  const text = lines.map((line) => chartText(line, LINE_LETTERS + 5)).join("<br>");
  return { text, width: 7 * letters + 16, height: 14 * lines.length + 20 };
}

/** Longer rules mostly repeat the shortest with a bystander added, and would bury them. */
function networkRules(rules, area) {
  // Beside a lift of 10, one under 1.6 is no strong link, even if there is room for it.
  const strong = rules.filter((rule) => rule.lift > rules[0].lift ** 0.2);
  const candidates = strong.length ? strong : rules;
  const shortest = Math.min(...candidates.map((rule) => itemsOf(rule).length));
  const picked = [];
  const groups = new Map();
  const share = (item) => candidates.filter((rule) => itemsOf(rule).includes(item)).length;
  // The rules of one item are a star around it, however many they are.
  const isStar =
    candidates.length > 0 &&
    itemsOf(candidates[0]).some((item) => share(item) === candidates.length);
  for (const rule of candidates.filter((rule) => itemsOf(rule).length === shortest)) {
    const joined = new Set(itemsOf(rule).map((item) => groups.get(item) ?? [item]));
    const group = [...joined].flat();
    // A link within a group, or a large group, would turn one product range into a tangle.
    if (joined.size === 1 || (!isStar && group.length > Math.max(LARGEST_GROUP, shortest)))
      continue;
    const labels = [...new Set([...groups.keys(), ...group])].map(labelOf);
    const taken = labels.reduce((sum, box) => sum + box.width * box.height, 0);
    if (picked.length && (taken > LABEL_SHARE * area || picked.length === MOST_RULES)) break;
    picked.push(rule);
    for (const item of group) groups.set(item, group);
  }
  return { rules: picked, items: [...groups.keys()] };
}

function drawNetwork(node, all, matching, chosen) {
  const [width, height] = [node.clientWidth, node.clientHeight];
  const { rules, items } = networkRules(matching, width * height);
  const groups = rules.map((rule) => itemsOf(rule).map((item) => items.indexOf(item)));
  const places = spreadOut(items.map(labelOf), groups, width, height);
  const placeOf = (item) => places[items.indexOf(item)];
  // Nearer the left side, so that the dots of two rules that cross do not coincide.
  const hubs = rules.map((rule) => centreOf([...rule.antecedent, ...itemsOf(rule)].map(placeOf)));
  const at = (points) => ({
    x: points.map((point) => point?.x),
    y: points.map((point) => point?.y),
  });

  const spokes = (side) =>
    rules.flatMap((rule, index) =>
      rule[side].flatMap((item) => [hubs[index], placeOf(item), null]),
    );
  const lines = { mode: "lines", line: { color: colour("link"), width: 1.2 }, hoverinfo: "skip" };
  const arrows = spokes("consequent");
  const heads = {
    symbol: "arrow",
    angleref: "previous",
    standoff: 6,
    color: colour("link"),
    size: arrows.map((_, place) => (place % 3 === 1 ? 9 : 0)),
    opacity: 1,
    line: { width: 0 },
  };
  const labels = {
    ...at(places),
    meta: "items",
    mode: "markers+text",
    customdata: items,
    text: places.map(({ text }) => text),
    textposition: places.map(({ isLow }) => (isLow ? "bottom center" : "top center")),
    textfont: { size: 11, color: colour("text"), shadow: `0 0 3px ${colour("card")}` },
    hovertext: items.map((item) => chartText(item, 60)),
    hoverinfo: "text",
    marker: { size: 8, color: colour("muted"), symbol: "square" },
  };
  const traces = [
    { ...lines, ...at(spokes("antecedent")) },
    { ...lines, ...at(arrows), mode: "lines+markers", marker: heads },
    {
      ...rulePoints(rules, matching),
      ...at(hubs),
      marker: { ...liftColours(rules, all), size: 11 },
    },
    ring(hubs.filter((_, index) => rules[index] === chosen)),
    labels,
  ];
  const axis = (length) => ({ visible: false, fixedrange: true, range: [0, length] });
  const margin = { l: 0, r: 0, t: 0, b: 0 };
  return draw(node, traces, { margin, xaxis: axis(width), yaxis: axis(height) });
}
