// A table that sorts and turns pages.

const PAGE_SIZE = 10;

/**
 * A column has a `title` and a `cell(row)`. With a `value(row)` it is a number that sorts. The
 * rows come in an order of their own, to which the column that has an `order` returns them.
 */
function pagedTable(label, columns, { isChosen = () => false } = {}) {
  let given = [];
  let rows = [];
  let page = 0;
  let sort = { column: columns.find((column) => column.order), sign: -1 };

  const headers = columns.map((column) => {
    const text = [column.title, column.order && element("small", {}, ` ${column.order}`)];
    const sorter = element("button", { onclick: () => sortBy(column) }, text);
    const content = column.value || column.order ? sorter : column.title;
    return element("th", { scope: "col", class: column.value && "number" }, content);
  });
  const body = element("tbody");
  const place = element("span", { role: "status" });
  const back = element("button", { onclick: () => turnTo(page - 1) }, "Previous");
  const next = element("button", { onclick: () => turnTo(page + 1) }, "Next");
  const pager = element("div", { class: "pager" }, place, back, next);
  const head = element("thead", {}, element("tr", {}, headers));

  function sortBy(column) {
    sort = { column, sign: column.value && column === sort.column ? -sort.sign : -1 };
    show(given);
  }

  function show(newRows) {
    const { column, sign } = sort;
    given = newRows;
    rows = [...given];
    if (column?.value) rows.sort((a, b) => sign * (column.value(a) - column.value(b)));
    headers.forEach((header, index) => {
      const direction = sign < 0 ? "descending" : "ascending";
      header.ariaSort = columns[index] === column ? direction : null;
    });
    turnTo(0);
  }

  function line(row) {
    const cell = ({ title, value, isLabelled, cell }) => {
      const label = value || isLabelled ? title : null;
      return element("td", { class: value && "number", "data-title": label }, cell(row));
    };
    return element("tr", { class: isChosen(row) ? "chosen" : null }, columns.map(cell));
  }

  function turnTo(wanted) {
    const last = Math.max(0, Math.ceil(rows.length / PAGE_SIZE) - 1);
    page = Math.max(0, Math.min(wanted, last));
    const first = page * PAGE_SIZE;
    const shown = rows.slice(first, first + PAGE_SIZE);
    const nothing = element(
      "tr",
      {},
      element("td", { colspan: columns.length }, "Nothing matches."),
    );
    fill(body, shown.length ? shown.map(line) : nothing);
    fill(place, `${whole(first + 1)}–${whole(first + shown.length)} of ${whole(rows.length)}`);
    // A button that was really disabled would drop the keyboard's focus.
    back.ariaDisabled = page === 0;
    next.ariaDisabled = page === last;
    pager.hidden = last === 0;
  }

  return {
    node: element("div", {}, element("table", { "aria-label": label }, head, body), pager),
    show,
    reveal: (row) => turnTo(Math.floor(rows.indexOf(row) / PAGE_SIZE)),
  };
}

function numberColumn(title, name, format) {
  const cell = (row) => (row[name] == null ? "–" : format(row[name]));
  return { title, cell, value: (row) => row[name] ?? 0 };
}

/** A table under a search box, which looks in the `texts(row)`. */
function searchedTable(label, rows, columns, texts) {
  const table = pagedTable(label, columns);
  const search = (query) => {
    const matches = matcher(query);
    table.show(rows.filter((row) => texts(row).some(matches)));
  };
  table.show(rows);
  return rows.length > 0 && [searchField(`Search ${label.toLowerCase()}`, search), table.node];
}
