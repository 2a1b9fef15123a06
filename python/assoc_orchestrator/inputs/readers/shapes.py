"""Decide how to read a text file, given the shape that the user says it has."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import dropwhile
from pathlib import Path

from assoc_orchestrator.inputs.readers import first_row, sample
from assoc_orchestrator.inputs.readers.files import name_key
from assoc_orchestrator.inputs.readers.header import DELIMITERS, Header, find_header, numbered_names
from assoc_orchestrator.inputs.readers.layout import Layout
from assoc_orchestrator.inputs.readers.sample import Row
from assoc_orchestrator.inputs.readers.text import chunks

_JSON = re.compile(r'(\{\s*["}]|\[\s*["\]]|\[[-\d.,\s]+\]$)')


def plan_reading(
    file: Path, head: str, layout: Layout, rest: Iterable[bytes] | None = None
) -> Header:
    """Find the delimiter and the columns from `head`, the start of the file with skipped lines left
    blank. `rest` gives the bytes of a file on another machine."""
    above = layout.skip or 0
    # Excel may put the delimiter on a line of its own.
    if declared := re.match(r'"?sep=(.)"?[,;\t ]*$', head, re.IGNORECASE | re.MULTILINE):
        layout = replace(layout, delimiter=layout.delimiter or declared[1])
        head, above = head[declared.end() :], 1

    is_rows = layout.shape == "rows" and not layout.wanted
    if layout.shape == "list" and not layout.header:
        for mark in layout.delimiter or DELIMITERS:
            if names := _json_columns(sample.filled_rows(head, mark), layout.header):
                return Header(mark, names, above, False, whole_line=None if names[1:] else "cell")
    if not (is_rows or layout.header is False):
        return _named_columns(file, head, layout)

    mark = layout.delimiter or _basket_delimiter(file, head, rest or chunks(file))
    rows = sample.filled_rows(head, mark)
    if not is_rows:
        return Header(mark, numbered_names(max([1, *(row.width for row in rows)])), above, False)
    if layout.header is not False and (header := _basket_header(rows, mark, layout)):
        return header
    if layout.header:
        return _named_columns(file, head, layout)
    if layout.header is None:
        first_row.check_basket(file, head, rows, mark, layout)
    return Header(mark, ("items",), above, False, whole_line="basket")


def _named_columns(file: Path, head: str, layout: Layout) -> Header:
    rows, wanted = sample.filled_rows(head, _basket_delimiter(file, head)), layout.wanted
    # A lone first cell above lists is a column's name, and not a title, if no table follows it.
    lengths = set(dropwhile(lambda length: length == 1, (len(row.cells) for row in rows)))
    if layout.shape == "list" and len(lengths) > 1 and not (wanted or rows[0].cells[1:]):
        wanted = rows[0].cells
    header = find_header(file, head, replace(layout, wanted=wanted))
    line = head.split("\n")[header.lines_above].strip().strip('"').strip()
    if layout.shape == "list" and header.names == (line,):
        header = replace(header, whole_line="cell")
    if not (layout.header or {*map(name_key, layout.wanted)} & {*map(name_key, header.names)}):
        first_row.check_header(file, head, rows, header, layout)
    return header


def _basket_delimiter(file: Path, head: str, rest: Iterable[bytes] = ()) -> str:
    """The delimiter in most lines. Spaces count only in a file that has no other."""
    lines = re.sub(r'"[^"\n]*"', "", head).split("\n")
    counts = {mark: sum(mark in line for line in lines) for mark in DELIMITERS}
    if any(counts.values()):
        return max(counts, key=counts.__getitem__)
    if suffix := re.search(r"\.([ct])sv(\.gz)?$", file.name.lower()):
        return "," if suffix[1] == "c" else "\t"
    return next((mark for chunk in rest for mark in DELIMITERS if mark.encode() in chunk), " ")


def _basket_header(rows: Sequence[Row], mark: str, layout: Layout) -> Header | None:
    """The header above a basket on each line: numbered names, or one name above padded rows."""
    for place, row in enumerate(rows[: sample.TITLE_ROWS] if not layout.header else ()):
        if _are_numbered_names(row, rows[place + 1 :], mark):
            names = tuple(name or "column_1" for name in row.cells[: row.width])
            return Header(mark, names, row.lines_above, has_index=not row.cells[0])
        if row.width > 1 and row.width >= max(other.width for other in rows):
            break
    is_padded = len({len(row.cells) for row in rows}) == 1 and rows[1:] and rows[0].cells[1:]
    if rows and rows[0].width == 1 and (layout.header or (is_padded and not sample.recurs(rows))):
        return Header(mark, ("items",), rows[0].lines_above, whole_line="basket")
    return None


def _are_numbered_names(row: Row, below: Sequence[Row], mark: str) -> bool:
    """Whether a row is like item1,item2, perhaps after the name of a row's label."""
    names, cells_below = row.cells[: row.width], sample.cells_of(below)
    if (word := sample.counted_word(names)) is None:
        word = sample.counted_word(names[1:])
    # Names may have any numbers, above items that have no digits at all.
    if word is None and len(below) >= 5 and not re.search(r"\d", "".join(cells_below)):
        word = sample.numbering(names)[0] or None
    if word is None or any(other.width > row.width for other in below):
        return False
    if word:
        return len({*map(name_key, names)}) == len(names) and cells_below.isdisjoint(names)
    # Bare numbers are a basket too, unless the rows below are padded to fit them.
    is_table = mark != " " and {len(other.cells) for other in below} == {len(row.cells)}
    return is_table and not all(cell.isdigit() for other in below for cell in other.cells)


def _json_columns(rows: Sequence[Row], header: bool | None) -> tuple[str, ...]:
    """Names for the columns, if a column of JSON cells has no name above it."""
    cells = [(place, cell) for row in rows for place, cell in enumerate(row.cells) if cell]
    for place in (place for place, cell in cells if _JSON.match(cell) and cell[-1] in "}]"):
        # The first baskets may be null.
        top = next(cell for column, cell in cells if column == place)
        if header is None and not (_JSON.match(top) and rows[0].cells[place:]):
            break
        names = numbered_names(max(row.width for row in rows))
        return (*names[:place], "items", *names[place + 1 :])
    return ()
