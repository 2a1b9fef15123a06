// A few rules for a reader who stops after the first screen.

const FINDINGS = 3;

/** These share no item: the top of the table tends to be one group in every arrangement. */
function findingsCard(rules) {
  const used = new Set();
  const picked = [];
  for (const rule of rules.filter(({ lift, consequent }) => lift > 1 && consequent.length === 1)) {
    if (picked.length === FINDINGS) break;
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
  const list = element("ul", { class: "findings" }, picked.map(finding));
  return picked.length > 0 && card("findings", "Strongest findings", list);
}
