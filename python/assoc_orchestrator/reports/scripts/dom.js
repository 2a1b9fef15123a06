// Build elements. Text only ever becomes a text node, so no item is read as markup.

function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value != null) node.setAttribute(name, value);
  }
  return fill(node, children);
}

/** Replace a node's children. Lists are flattened, and what a failed condition gave is skipped. */
function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return node;
}

function note(...children) {
  return element("p", { class: "note" }, children);
}

function card(id, title, ...children) {
  const heading = element("h2", { id: `${id}-title` }, title);
  return element(
    "section",
    { id, class: "card", "aria-labelledby": heading.id },
    heading,
    children,
  );
}

function field(label, control) {
  return element("label", { class: "field" }, element("span", {}, label), control);
}

function searchField(label, onChange) {
  const oninput = (event) => onChange(event.target.value);
  return field(label, element("input", { type: "search", placeholder: "Search", oninput }));
}

/** The text that an element holds packed. The page shows its first cards before any is unpacked. */
function unpacked(id) {
  const packed = atob(document.getElementById(id).textContent);
  const bytes = new Uint8Array(packed.length);
  for (let place = 0; place < bytes.length; place++) bytes[place] = packed.charCodeAt(place);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).text();
}
