"""Decide how to read a text file, given the shape that the user says it has."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import dropwhile, pairwise
from pathlib import Path

from assoc_orchestrator.inputs.readers.files import name_key
from assoc_orchestrator.inputs.readers.header import (
    DELIMITERS,
    TITLE_ROWS,
    Header,
    Row,
    declared_delimiter,
    filled_rows,
    find_header,
)
from assoc_orchestrator.inputs.readers.layout import Layout
from assoc_orchestrator.inputs.readers.stray_rows import refuse_title
from assoc_orchestrator.inputs.readers.text import chunks
from assoc_orchestrator.runtime.errors import AssocError

_JSON_START = re.compile(r'\{\s*["}]|\[\s*["\]]|\[[-\d.,\s]+\]$')
_FEWEST_ROWS = 20


def skipped(head: str, layout: Layout) -> str:
    """The start of a file, in which the lines that `skip` passes over are blank."""
    *above, rest = head.split("\n", layout.skip or 0)
    return "\n" * len(above) + rest


def plan_reading(
    file: Path, head: str, layout: Layout, rest: Iterable[bytes] | None = None
) -> Header:
    """Find the delimiter and the columns from `head`, the start of the file. `rest` gives the bytes
    of a file on another machine."""
    declared, body = declared_delimiter(head)
    delimiter = layout.delimiter or declared
    # A file without a header may still have a sep= line to skip.
    above = layout.skip or int(declared is not None)
    if layout.shape == "rows" and not layout.wanted:
        delimiter = delimiter or _basket_delimiter(file, body, rest)
        if header := _basket_header(file, body, delimiter, layout):
            return header
        if not layout.header:
            return Header(delimiter, ("items",), above, False, whole_line="basket")
    if layout.shape == "list" and not layout.header:
        for candidate in delimiter or DELIMITERS:
            if names := _json_columns(filled_rows(body, candidate), layout.header):
                whole_line = "cell" if len(names) == 1 else None
                return Header(candidate, names, above, False, whole_line=whole_line)
    if layout.header is False:
        delimiter = delimiter or _basket_delimiter(file, body, rest)
        width = max((row.width for row in filled_rows(body, delimiter)), default=1)
        return Header(delimiter, numbered_names(width), above, False)

    wanted = layout.wanted or (_name_above_lists(file, body) if layout.shape == "list" else ())
    header = find_header(file, head, replace(layout, wanted=wanted))
    is_lone = layout.shape == "list" and _is_lone_name(header, head)
    if not (layout.header or {*map(name_key, layout.wanted)} & {*map(name_key, header.names)}):
        _refuse_baskets(file, body, header, layout, is_lone)
        _refuse_data_as_header(file, body, header, layout)
    return replace(header, whole_line="cell") if is_lone else header


def _basket_header(file: Path, head: str, delimiter: str, layout: Layout) -> Header | None:
    """The header above a basket on each line, if it is one name or numbered names."""
    rows = filled_rows(head, delimiter)
    if layout.header is False or not rows:
        return None
    first, *below = rows
    lone = Header(delimiter, ("items",), first.lines_above, whole_line="basket")
    if layout.header:
        return lone if first.width == 1 else None
    if numbered := _numbered_header(head, delimiter):
        return numbered
    is_padded = below and len(first.cells) > 1 and len({len(row.cells) for row in rows}) == 1
    if first.width == 1 and is_padded and not _recurring_share(rows):
        return lone
    _refuse_table(file, rows)
    if layout.skip is None:
        refuse_title(file, head, delimiter)
    if _starts_with_keys(rows):
        raise AssocError(
            f"Each line of {file} starts with a number of its own, as a receipt's would be; give"
            " `header=False`, and `basket` column_1 unless those numbers are items."
        )
    return None


def _starts_with_keys(rows: Sequence[Row]) -> bool:
    """Whether the first cells are numbers that rise, perhaps after one prefix, as in T100."""
    keys = [re.fullmatch(r"(\D*)(\d{1,18})", row.cells[0]) for row in rows]
    parts = [(key[1], int(key[2])) for key in keys if key]
    rises = all(one[0] == other[0] and one < other for one, other in pairwise(parts))
    return len(parts) == len(rows) >= 5 and rises and all(row.width > 1 for row in rows[:5])


def _basket_delimiter(file: Path, head: str, rest: Iterable[bytes] | None = None) -> str:
    """The delimiter in most lines. Spaces count only in a file that has no other."""
    lines = re.sub(r'"[^"\n]*"', "", head).split("\n")
    counts = {mark: sum(mark in line for line in lines) for mark in DELIMITERS}
    if any(counts.values()):
        return max(counts, key=counts.__getitem__)
    name = file.name.lower().removesuffix(".gz")
    if name.endswith((".csv", ".tsv")):
        return "," if name.endswith(".csv") else "\t"
    late = (mark for chunk in rest or chunks(file) for mark in DELIMITERS if mark.encode() in chunk)
    return next(late, " ")


def _numbered_header(head: str, delimiter: str) -> Header | None:
    """A header such as item1,item2, which may follow a title and start with a row's label."""
    rows = filled_rows(head, delimiter)
    for place, row in enumerate(rows[:TITLE_ROWS]):
        names, below = row.cells[: row.width], rows[place + 1 :]
        if any(other.width > row.width for other in below):
            continue
        stem = _stem(names)
        stem = _stem(names[1:]) if stem is None else stem
        are_items = any(set(names).intersection(other.cells) - {""} for other in below)
        if stem or _are_numbered_alone(names, below):
            is_header = not are_items
        else:
            # Bare numbers are a basket too, unless the rows below are padded to fit them.
            is_table = bool(below) and all(len(other.cells) == len(row.cells) for other in below)
            is_padded = any(other.width < row.width for other in below)
            has_text = any(not cell.isdigit() for other in below for cell in other.cells if cell)
            is_header = stem == "" and delimiter != " " and is_table and (is_padded or has_text)
        if is_header and len(set(map(name_key, names))) == len(names):
            named = tuple(name or "column_1" for name in names)
            return Header(delimiter, named, row.lines_above, has_index=not names[0])
        if row.width > 1:
            break
    return None


def _are_numbered_alone(names: Sequence[str], below: Sequence[Row]) -> bool:
    """Whether these are one word and a number, in any order, and the cells below have no digits."""
    stems = {re.sub(r"\d+$", "#", name) for name in names}
    cells = "".join(cell for row in below for cell in row.cells)
    is_numbered = len(names) > 1 and len(stems) == 1 and re.fullmatch(r"\D+#", stems.pop())
    return bool(is_numbered and len(below) >= 5 and not re.search(r"\d", cells))


def _stem(names: Sequence[str]) -> str | None:
    """What comes before the number, if the names count up: "" for pandas' 0, 1, 2."""
    first = re.fullmatch(r"(\D*)0*([01])", names[0]) if len(names) > 1 else None
    if not first or (first[1], first[2]) == ("", "1"):
        return None
    numbered = enumerate(names, int(first[2]))
    counts_up = all(re.fullmatch(f"{re.escape(first[1])}0*{n}", name) for n, name in numbered)
    return first[1] if counts_up else None


def _json_columns(rows: Sequence[Row], header: bool | None) -> tuple[str, ...]:
    """Names for the columns, if a column of JSON cells has no name above it."""
    places = (
        place
        for row in rows
        for place, cell in enumerate(row.cells)
        if _JSON_START.match(cell) and cell.endswith(("}", "]"))
    )
    place = next(places, None)
    if place is None:
        return ()
    # The first baskets may be null.
    top = next(row.cells[place] for row in rows if any(row.cells[place : place + 1]))
    if header is None and not _JSON_START.match(top):
        return ()
    if header is None and len(rows[0].cells) <= place:
        return ()
    names = numbered_names(max(row.width for row in rows))
    return (*names[:place], "items", *names[place + 1 :])


def numbered_names(width: int) -> tuple[str, ...]:
    return tuple(f"column_{place}" for place in range(1, width + 1))


def _name_above_lists(file: Path, head: str) -> list[str]:
    """A lone first cell is a column's name, and not a title, if no table follows it."""
    rows = filled_rows(head, _basket_delimiter(file, head))
    below = list(dropwhile(lambda row: len(row.cells) == 1, rows))
    is_ragged = len({len(row.cells) for row in below}) > 1
    return rows[0].cells if is_ragged and len(rows[0].cells) == 1 else []


def _is_lone_name(header: Header, head: str) -> bool:
    line = head.split("\n")[header.lines_above]
    return len(header.names) == 1 and line.strip().strip('"').strip() == header.names[0]


def _recurring_share(rows: Sequence[Row]) -> float:
    """How much of the first row is found below it, as items are and column names are not."""
    first = set(rows[0].cells) - {""}
    below = {cell for row in rows[1:] if row.cells != rows[0].cells for cell in row.cells}
    return len(first & below) / len(first)


def _refuse_table(file: Path, rows: Sequence[Row]) -> None:
    """Refuse a file that has named columns of repeating values, where baskets were expected."""
    if len(rows) < _FEWEST_ROWS or len({len(row.cells) for row in rows}) > 1:
        return
    counts = [len(set(cells)) for cells in zip(*(row.cells for row in rows[1:]), strict=True)]
    repeats = sum(count < len(rows) / 2 for count in counts) > len(counts) / 2
    # The macros recognise pairs and flags in any source, and name the exact shape.
    is_left_to_macros = (
        len(counts) < 3 or len({cell for row in rows[1:] for cell in row.cells[1:]}) < 3
    )
    if repeats and not is_left_to_macros and not _recurring_share(rows):
        raise AssocError(
            f"The first row of {file} looks like column names; give `shape` lines if a basket has"
            " several rows, or `shape` table if it has one. For `shape` rows, give `header=True`"
            " or `header=False`."
        )


def _refuse_baskets(file: Path, head: str, header: Header, layout: Layout, is_lone: bool) -> None:
    """Refuse a file that has a basket per line, where a header was expected."""
    is_spaced = len(header.names) == 1 and ".dat" in file.suffixes
    rows = filled_rows(head, " " if is_spaced else _basket_delimiter(file, head))
    lengths = Counter(len(row.cells) for row in rows)
    is_ragged = len(lengths) > 2 and max(lengths.values()) < 0.7 * len(rows)
    # A table may leave out its rows' last cells, but then no row is longer than its header.
    overflows = is_ragged and (layout.wanted or max(lengths) > len(rows[0].cells))
    starts_with_items = is_ragged and _recurring_share(rows) >= 0.5
    if len(lengths) > 1 and _starts_with_keys(rows):
        raise AssocError(
            f"{file} has no header, and a key and a basket on each line; give `shape` rows,"
            " `header=False` and `basket` column_1, and leave out `item`."
        )
    if starts_with_items or (not is_lone and (is_spaced or overflows)):
        raise AssocError(
            f"{file} has no header and a basket on each line, so it looks like `shape` rows; give"
            " that, and leave out `basket` and `item`."
        )


def _refuse_data_as_header(file: Path, head: str, header: Header, layout: Layout) -> None:
    """Refuse a header whose every cell is a number, or is found again in its own column."""
    rows = filled_rows(head, header.delimiter)
    first, *below = (row.cells for row in rows if row.lines_above >= header.lines_above)
    separator = "[,;|]" if layout.shape == "list" else "\0"
    numbers = recurring = 0
    for place, cell in enumerate(first):
        column = "\0".join(row[place] for row in below if row != first and place < len(row))
        seen = set(map(str.strip, re.split(f"\0|{separator}", column)))
        if cell and seen.intersection(map(str.strip, re.split(separator, cell))):
            recurring += 1
        elif re.fullmatch(r"[-+]?\d[-\d.,:/ ]*", cell):
            numbers += 1
        elif cell:
            return
    # The columns of a wide table may well be named by products' numbers, or count from 0.
    is_wide = layout.shape in ("onehot", "table")
    if (recurring > numbers and _stem(first) is None) if is_wide else below:
        raise AssocError(
            f"The first row of {file} could be data; give `header=False`, which names the columns"
            " column_1, column_2 and so on, or `header=True` if it has their names."
        )
