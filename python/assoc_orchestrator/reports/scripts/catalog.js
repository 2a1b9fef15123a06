// Every item of the run, with its rules or the reason why it has none.

/** The page's own rules are joined by each item's best, which come packed. */
async function loadCatalog({ baskets, summary }) {
  const { items, rare = [], rules = [], ...extent } = JSON.parse(await unpacked("catalog"));
  const keyOf = (rule) => `${rule.segment} ${rule.id}`;
  const listed = new Set(baskets.rules.map(keyOf));
  const known = new Map(rare.map((item) => [item.item_name, item]));
  const frequent = new Map(items.map((item) => [item.name, item]));
  const least = summary.min_count ? counted(summary.min_count, "basket") : "more baskets";

  /** A sentence on how common an item is, and why it has no rules if it has none. */
  function standing(name) {
    if (!frequent.has(name)) {
      const lines = known.get(name).line_count;
      return lines < summary.min_count
        ? ` is too rare: it is on ${counted(lines, "line")}, and a rule needs ${least}.`
        : ` is on ${counted(lines, "line")}, but was left out or is in fewer than ${least}.`;
    }
    const { basket_count, rule_count } = frequent.get(name);
    const share = baskets.by
      ? " of the segments where it is frequent"
      : ` (${percent(basket_count / summary.total_basket_count)})`;
    const inRules = rule_count
      ? `and in ${counted(rule_count, "rule")}`
      : `but in no rule: nothing shares ${least} with it and meets the other thresholds`;
    return ` is in ${counted(basket_count, "basket")}${share}, ${inRules}.`;
  }

  const isPartial = baskets.by || summary.holdout || extent.rare_count !== rare.length;
  const isNarrowed = summary.include_item ?? summary.antecedent_item ?? summary.consequent_item;
  const absence = !extent.is_whole
    ? `None of the ${whole(items.length)} commonest items, which this page lists, has that name.`
    : isPartial || isNarrowed
      ? `No frequent item has that name. If it is in the data, it was left out or needs ${least}.`
      : "No item that was mined has that name.";
  return {
    rules: [...baskets.rules, ...rules.filter((rule) => !listed.has(keyOf(rule)))],
    search: nameSearch([...frequent.keys(), ...known.keys()]),
    ruleCount: (name) => frequent.get(name)?.rule_count ?? 0,
    standing,
    absence,
  };
}
