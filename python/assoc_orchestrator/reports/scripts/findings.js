// What a reader who stops after the first screen should know.

const OPEN_FINDINGS = 10;
const STRONGEST = 3;

/** A table of findings as its sentences, best first. The later ones are folded away. */
function findingsCard(id, title, { count, rows }, explanation) {
  if (count === 0) return card(id, title, element("p", {}, "Nothing stands out from chance."));
  const sentence = ({ finding }) => element("li", {}, finding);
  const list = (start, end) =>
    element("ol", { class: "findings", start: start + 1 }, rows.slice(start, end).map(sentence));
  const later = rows.length - OPEN_FINDINGS;
  return card(
    id,
    title,
    explanation,
    list(0, OPEN_FINDINGS),
    later > 0 &&
      element("details", {}, element("summary", {}, `${later} more`), list(OPEN_FINDINGS)),
    rows.length < count && note(`The table of findings has all ${whole(count)}.`),
  );
}

/** What the findings rest on, and what chance means in them. */
function findingsNote(run) {
  const isTable = run.shape === "table";
  const unit = isTable ? "row" : "basket";
  return note(
    run.min_count && `Each rests on at least ${counted(run.min_count, unit)}. `,
    isTable
      ? "Chance is what unrelated columns would give."
      : "Chance is what unrelated items would give in baskets of the same sizes.",
    " A finding is so far beyond it that luck is unlikely, even among all that was tried.",
    run.customer && " One customer's habit counts once.",
  );
}

/** For results that have no table of findings. */
function strongestCard(rules) {
  const strong = rules.filter(({ lift, consequent }) => lift > 1 && consequent.length === 1);
  const picked = distinct(strong).slice(0, STRONGEST);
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
