// The commonest items, as bars.

function itemsCard({ items, by, segments, segment_items }, summary, onChoose) {
  const caption = note();
  const list = element("ol", { class: "bars" });

  function bar({ items: [item], basket_count }, total, longest) {
    const length = element("i");
    length.style.width = `${(100 * basket_count) / longest}%`;
    const parts = [
      element("bdi", { title: item }, item),
      element("span", { class: "track" }, length),
      element("span", {}, `${whole(basket_count)} · ${percent(basket_count / total)}`),
    ];
    const attributes = onChoose ? { onclick: () => onChoose(item) } : {};
    return element("li", {}, element(onChoose ? "button" : "div", attributes, parts));
  }

  function show(segmentId) {
    const segment = segments?.find((row) => row.segment === segmentId);
    const rows = segment ? segment_items.filter((row) => row.segment === segmentId) : items;
    const total = (segment ?? summary).total_basket_count;
    const overall = by ? ", over the segments where it is frequent" : "";
    const scope = segment ? `, in ${segmentName(segment)}` : overall;
    const hint = onChoose ? " Choose one to see its rules." : "";
    fill(caption, rows.length ? `Baskets with each item${scope}.${hint}` : "No item is frequent.");
    fill(
      list,
      rows.map((row) => bar(row, total, rows[0].basket_count)),
    );
  }

  return { node: card("items", "Commonest items", caption, list), show };
}
