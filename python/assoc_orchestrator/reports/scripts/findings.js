// What a reader who stops after the first screen should know.

const OPEN_FINDINGS = 10;
const STRONGEST = 3;

/** A table of findings as its sentences, best first. The later ones are folded away. */
function findingsCard(id, title, { count, rows }) {
  if (count === 0) return card(id, title, element("p", {}, "Nothing stands out from chance."));
  const sentence = ({ finding }) => element("li", {}, finding);
  const list = (start, end) =>
    element("ol", { class: "findings", start: start + 1 }, rows.slice(start, end).map(sentence));
  const later = rows.length - OPEN_FINDINGS;
  return card(
    id,
    title,
    list(0, OPEN_FINDINGS),
    later > 0 &&
      element("details", {}, element("summary", {}, `${later} more`), list(OPEN_FINDINGS)),
    rows.length < count && note(`The table of findings has all ${whole(count)}.`),
  );
}

/**
 * For results that have no table of findings. These rules share no item: the top of the table tends
 * to be one group in every arrangement.
 */
function strongestCard(rules) {
  const used = new Set();
  const picked = [];
  for (const rule of rules.filter(({ lift, consequent }) => lift > 1 && consequent.length === 1)) {
    if (picked.length === STRONGEST) break;
    if (itemsOf(rule).some((item) => used.has(item))) continue;
    for (const item of itemsOf(rule)) used.add(item);
    picked.push(rule);
  }
  const finding = (rule) =>
    element(
      "li",
      {},
      element("p", {}, element("strong", {}, times(rule.lift)), " as often as by chance"),
      element("p", { class: "sentence" }, ruleSentence(rule)),
      note(ruleContext(rule)),
    );
  const list = element("ul", { class: "strongest" }, picked.map(finding));
  return picked.length > 0 && card("strongest", "Strongest findings", list);
}
