// The card that answers for one item, right under its search box.

const OTHER_NAMES = 8;
const ANSWER_LINES = 5;
// As for also_bought: chance explains a pair with less surprise.
const LEAST_SURPRISE = 4.6;

function answerCard(contents, loading, view, onExplore) {
  const answer = element("div", { id: "answer", "aria-live": "polite" });
  const search = searchField("Item", ask);

  async function ask(query) {
    view.set("ask", query);
    const catalog = await loading;
    const [name, ...others] = query.trim() ? catalog.search(query) : [];
    const choice = (other) =>
      element("button", { class: "link", onclick: () => choose(other) }, element("bdi", {}, other));
    fill(
      answer,
      query.trim() && name === undefined && element("p", {}, catalog.absence),
      name !== undefined && itemAnswer(name, catalog, contents, onExplore),
      others.length > 0 &&
        element("p", { class: "note choices" }, "Other matches: ", [
          others.slice(0, OTHER_NAMES).map(choice),
          others.length > OTHER_NAMES && `and ${whole(others.length - OTHER_NAMES)} more`,
        ]),
    );
  }

  function choose(name) {
    search.control.value = `"${name}"`;
    search.control.focus();
    ask(search.control.value);
  }

  search.control.value = view.get("ask");
  ask(search.control.value);
  return card("item", "Ask about an item", search, answer);
}

function itemAnswer(name, catalog, { substitutes, sequence_rules, sequence_summary }, onExplore) {
  const own = catalog.rules.filter((rule) => itemsOf(rule).includes(name));
  const isBeyond = (rule) =>
    rule.surprise == null ? rule.lift > 1 : rule.surprise >= LEAST_SURPRISE;
  const best = own
    .filter(isBeyond)
    .toSorted((a, b) => itemsOf(a).length - itemsOf(b).length || b.surprise - a.surprise || 0);
  const line = (rule) => [ruleSentence(rule), note(ruleContext(rule))];
  const part = (title, lines) =>
    lines?.length > 0 &&
    element("div", {}, element("h3", {}, title), sentenceList(lines.slice(0, ANSWER_LINES)));
  // In a longer rule the item, or one beside its partner, is mostly a bystander.
  const onSide = (side, other) =>
    distinct(
      best.filter((rule) => rule[side].length === 1 && rule[side][0] === name),
      (rule) => rule[other],
    ).map(line);
  const [after, before] = [onSide("antecedent", "consequent"), onSide("consequent", "antecedent")];
  const inSequences = (test) =>
    sequence_rules?.rows
      .filter((rule) => test(stepsOf(rule)).flat().includes(name))
      .map((rule) => sequenceSentence(rule, sequence_summary?.time_unit));
  const rivals = substitutes?.rows.filter((row) => row.item_name === name);
  const count = catalog.ruleCount(name);
  return [
    element("p", { class: "sentence" }, chip(name), catalog.standing(name)),
    own.length > 0 &&
      after.length + before.length === 0 &&
      note("Nothing goes with it clearly beyond chance."),
    element(
      "div",
      { class: "pair" },
      part("Bought with it", after),
      part("Leads to it", before),
      part(
        "Bought in its place",
        rivals?.map(({ sentence }) => sentence),
      ),
      part(
        "Comes after it",
        inSequences((steps) => steps.slice(0, -1)),
      ),
      part(
        "Comes before it",
        inSequences((steps) => steps.slice(-1)),
      ),
    ),
    count > 0 &&
      element("button", { class: "plain", onclick: () => onExplore(name) }, "Explore its rules"),
  ];
}

function sentenceList(lines) {
  const entry = (line) => element("li", {}, line);
  return element("ul", { class: "sentences" }, lines.map(entry));
}
