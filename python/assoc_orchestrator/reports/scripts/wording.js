// Numbers, items and rules in words.

const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const THREE_DIGITS = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

const whole = (number) => WHOLE.format(number);
const rounded = (number) => (number >= 1000 ? WHOLE : THREE_DIGITS).format(number);
const times = (lift) => `${rounded(lift)}×`;
const byChance = (count) => (count < 1 ? "under 1" : whole(count));
const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
const itemsOf = (rule) => [...rule.antecedent, ...rule.consequent];
const segmentName = (row) => row.segment_values.join(", ");

function percent(share) {
  // A rule with an exception must not read as one that always holds.
  return `${rounded(share < 1 ? Math.min(100 * share, 99.9) : 100 * share)}%`;
}

/** `bdi` keeps an item in a right-to-left script from reordering the sentence around it. */
function chip(item, kind = "") {
  return element("bdi", { class: `item ${kind}` }, item);
}

function chips(items, kind) {
  const before = (place) => (place === 0 ? "" : place === items.length - 1 ? " and " : ", ");
  return items.map((item, place) => [before(place), chip(item, kind)]);
}

function ruleSentence(rule) {
  return [
    `Of the ${counted(rule.antecedent_basket_count, "basket")} with `,
    chips(rule.antecedent),
    `, ${whole(rule.basket_count)} also ${rule.basket_count === 1 ? "has" : "have"} `,
    chips(rule.consequent, "then"),
    ".",
  ];
}

function ruleContext(rule) {
  const usual = percent(rule.consequent_basket_count / rule.total_basket_count);
  const where = rule.segment ? ` in ${segmentName(rule)}` : "";
  const holdout =
    "holdout_basket_count" in rule
      ? ` In the holdout, ${whole(rule.holdout_basket_count)} of` +
        ` ${whole(rule.holdout_antecedent_basket_count)}.`
      : "";
  const expected = rule.expected_basket_count;
  const chance = expected == null ? "" : ` Chance would give ${byChance(expected)}.`;
  const share = `That is ${percent(rule.confidence)}, against ${usual} of all baskets${where}.`;
  return share + chance + holdout;
}

/** Says whether a list is all that there is. */
function shownOf(shown, count, adjective, noun) {
  return shown < count
    ? `The ${whole(shown)} ${adjective} of ${counted(count, noun)}.`
    : `${counted(count, noun)} in all.`;
}
