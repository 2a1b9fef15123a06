"""Refuse rows that a spreadsheet has around its data: a title, a row of units, a row of totals.

Each could be a real basket, so none is dropped. Only the file's first and last lines are looked at.
The formats of other tools are refused here too, since their lines would pass for baskets.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

from assoc_orchestrator.inputs.readers.files import name_key
from assoc_orchestrator.inputs.readers.header import Header
from assoc_orchestrator.inputs.readers.layout import Layout
from assoc_orchestrator.inputs.readers.sample import TITLE_ROWS, Row, cells_of, filled_rows, recurs
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.runtime.templates import load_macros

_NUMBER = re.compile(r"[-+($€£ ]*\d[\d.,'\s]*[)%$€£]?")
_HEADING = re.compile(r"(item|product|basket|transaction)s?[ _]?(\d*|list)", re.IGNORECASE)
_FORMATS = {
    r"\A(?:\s|%.*\n)*@relation\s": "Weka's ARFF; save it as CSV, and give `shape` table",
    r"\A\s*```": "Markdown; remove the lines of backticks around its data",
    r"^@(?:CONVERTED_FROM|ITEM=)": "SPMF's format with names; export a basket of names per line",
    r"\A[^,\n]* -1 +-2 *$": "SPMF's sequences; export a row per customer, time and item",
    r"\A(?:[\d ]+:\d+:\d+(?: \d+)+ *\n){2}": "SPMF's utilities; keep only the items, before the :",
    r"\A(?:[^,;|\t\n]+::[^\n]+\n){2}": "text with :: between its cells; give `delimiter` ::",
}
_MISSING = {"", "-", ".", "?", "na", "n/a", "#n/a", "nan", "null", "none", "\\n"}
# Fewer rows than this say too little about what a column holds.
_FEWEST_ROWS = 5
# Among this many baskets, the first is the only one of its kind in under one file in a hundred.
_MANY_ROWS = 50
_ROWS_PER_CATEGORY = 10


def refuse_other_formats(file: Path, head: str, layout: Layout) -> None:
    for pattern, name in _FORMATS.items() if not (layout.delimiter or layout.skip) else ():
        if re.search(pattern, head, re.IGNORECASE | re.MULTILINE):
            raise AssocError(f"{file} is {name}.")
    if ".basket" in file.suffixes and re.search(r"= *\d", head):
        raise AssocError(f"{file} is Orange's format with counts; remove each = and its count.")


def refuse_title(file: Path, head: str, rows: Sequence[Row], delimiter: str) -> None:
    """Refuse a title above a file of baskets, which has no header to mark its start."""
    lines = [row.lines_above for row in rows]
    gaps = [place for place in range(1, len(rows)) if lines[place] > lines[place - 1] + 1]
    is_set_off = len(gaps) == 1 and gaps[0] <= TITLE_ROWS
    unlike = _unlike_the_rest(head, rows, delimiter)
    count = gaps[0] if is_set_off else unlike or 1
    title, items = rows[:count], cells_of(rows[count:])
    if len(rows) - count < _FEWEST_ROWS or cells_of(title) & items:
        return
    is_text = not title[0].cells[0].isdigit()
    stands_out = unlike or all(map(str.isdigit, items)) or (is_set_off and title[0].width == 1)
    is_comment = delimiter.join(title[0].cells).startswith("# ")
    # Made-up data often has items such as item7 throughout.
    is_heading = set(filter(_HEADING.fullmatch, cells_of(rows))) == cells_of(title)
    if is_comment or is_heading or (is_text and stands_out):
        raise AssocError(
            f"Line {title[0].lines_above + 1} of {file} ({_shown(title[0], delimiter)}) looks like"
            f" a title; give `skip` {rows[count].lines_above}, take it out of the file, or give"
            " `header=False` if it is a basket."
        )


def _unlike_the_rest(head: str, rows: Sequence[Row], delimiter: str) -> int:
    """How many rows at the top have no cell that recurs, if many rows follow and all have one."""
    seen = Counter(cell.strip(' "\r') for cell in head.replace("\n", delimiter).split(delimiter))
    alone = [all(seen[cell] == 1 for cell in row.cells if cell) for row in rows]
    count = sum(alone)
    return count if all(alone[:count]) and count <= TITLE_ROWS and len(rows) >= _MANY_ROWS else 0


def refuse_second_header(file: Path, head: str, header: Header, layout: Layout) -> None:
    """Refuse a row under the header that has units or more names, where others have values."""
    if layout.header is not None or not header.is_present or header.whole_line:
        return
    rows = filled_rows(head, header.delimiter, header.lines_above + header.is_present)
    if len(rows) <= _FEWEST_ROWS or _is_removed_later(rows[0], header, layout):
        return
    # Dashes stand for no unit, or underline the names.
    first = cells_of(rows[:1])
    if not ("".join(first).strip("-") or first & cells_of(rows[1:])) or _has_labels(rows):
        raise AssocError(
            f"Line {rows[0].lines_above + 1} of {file} ({_shown(rows[0], header.delimiter)}) looks"
            " like units or a second header; leave one row of column names, or give `header=True`"
            " if that line is data."
        )


def refuse_totals(file: Path, head: str, last_line: str, header: Header, layout: Layout) -> None:
    """Refuse a last row that is a word such as Total, and numbers."""
    totals = load_macros("duckdb").total_names()
    data = filled_rows(head, header.delimiter, header.lines_above + header.is_present)
    for row in filled_rows(last_line, header.delimiter):
        label, *sums = filter(None, row.cells)
        is_total = label.lower().removesuffix(":") in totals and all(map(_NUMBER.fullmatch, sums))
        # Total is also a brand, which other rows would then have too.
        is_brand = label in recurs([row, *data])
        if is_total and sums and not (is_brand or _is_removed_later(row, header, layout)):
            raise AssocError(
                f"The last row of {file} ({_shown(row, header.delimiter)}) looks like totals;"
                " delete it, or move it up if it is data."
            )


def _has_labels(rows: Sequence[Row]) -> bool:
    """Whether the first row is all words of its own, above numbers or a few categories."""
    above_numbers = above_categories = 0
    for label, *cells in zip_longest(*(row.cells for row in rows), fillvalue=""):
        if label.lower() in _MISSING:
            continue
        if label in cells or re.search(r"\d", label):
            return False
        values = [cell for cell in cells if cell.lower() not in _MISSING]
        if len(values) >= _FEWEST_ROWS:
            above_numbers += all(map(_NUMBER.fullmatch, values))
            above_categories += len(set(values)) * _ROWS_PER_CATEGORY <= len(values)
    return above_numbers > 0 or above_categories > 2


def _is_removed_later(row: Row, header: Header, layout: Layout) -> bool:
    """A row without its basket or item does no harm: the macros remove and count it."""
    wanted = set(map(name_key, layout.wanted))
    cells = zip_longest(header.names, row.cells, fillvalue="")
    lacks_cell = any(name_key(name) in wanted and not cell for name, cell in cells)
    return lacks_cell and layout.shape in ("lines", "list")


def _shown(row: Row, delimiter: str) -> str:
    return repr(delimiter.join(row.cells[: row.width])[:60])
