// Pass a view on: as a link that restores it, or as a CSV file.

/** The state of the controls, which the address keeps after its #. */
function pageView() {
  const values = new URLSearchParams(location.hash.slice(1));
  return {
    get: (name) => values.get(name) ?? "",
    set(name, value) {
      if (value) values.set(name, value);
      else values.delete(name);
      // A notebook's frame has no address of its own.
      if (location.protocol !== "about:") history.replaceState(null, "", `#${values}`);
    },
  };
}

function csvCell(value) {
  if (typeof value !== "string") return value ?? "";
  // The apostrophe keeps a spreadsheet from running the text, as in assoc's own CSV files.
  const safe = /^'*[=+\-@\t\r]/.test(value) ? `'${value}` : value;
  return `"${safe.replaceAll('"', '""')}"`;
}

function downloadRules(rules) {
  const measures = [
    "basket_count",
    "antecedent_basket_count",
    "expected_basket_count",
    "support",
    "confidence",
    "lift",
  ];
  const hasSegments = rules.some((rule) => rule.segment);
  const cells = (rule) => [
    ...(hasSegments ? [segmentName(rule)] : []),
    rule.antecedent.join(", "),
    rule.consequent.join(", "),
    ...measures.map((name) => rule[name]),
  ];
  const names = [...(hasSegments ? ["segment"] : []), "antecedent", "consequent", ...measures];
  const lines = [names, ...rules.map(cells)].map((row) => `${row.map(csvCell).join(",")}\r\n`);
  // Excel reads UTF-8 only after a byte-order mark.
  const href = URL.createObjectURL(new Blob(["\ufeff", ...lines], { type: "text/csv" }));
  element("a", { href, download: "rules.csv" }).click();
}

function shareButtons(matching) {
  const address = element("input", { readonly: "", "aria-label": "Link to this view" });
  const reveal = () => {
    address.value = location.href;
    address.hidden = false;
    address.select();
  };
  address.hidden = true;
  return element(
    "div",
    { class: "share" },
    element("button", { class: "plain", onclick: () => downloadRules(matching()) }, "Download CSV"),
    element("button", { class: "plain", onclick: reveal }, "Get a link"),
    address,
  );
}
