"""Refuse a file whose first row is in doubt, and name the options that settle it."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from assoc_orchestrator.inputs.readers import sample
from assoc_orchestrator.inputs.readers.header import Header
from assoc_orchestrator.inputs.readers.layout import Layout
from assoc_orchestrator.inputs.readers.sample import Row, cells_of, filled_rows, recurs
from assoc_orchestrator.inputs.readers.stray_rows import refuse_title
from assoc_orchestrator.runtime.errors import AssocError


def check_basket(file: Path, head: str, rows: list[Row], delimiter: str, layout: Layout) -> None:
    """The first row is about to be read as a basket."""
    if _is_table(rows) and not recurs(rows):
        raise AssocError(
            f"The first row of {file} looks like column names; give `shape` lines if a basket has"
            " several rows, or `shape` table if it has one. For `shape` rows, give `header=True`"
            " or `header=False`."
        )
    if layout.skip is None:
        refuse_title(file, head, rows, delimiter)
    if _starts_with_keys(rows):
        raise AssocError(
            f"Each line of {file} starts with a number of its own, as a receipt's would be; give"
            " `header=False`, and `basket` column_1 unless those numbers are items."
        )


def check_header(file: Path, head: str, rows: list[Row], header: Header, layout: Layout) -> None:
    """A row that has no name that the user gave is about to be read as the header."""
    is_spaced = len(header.names) == 1 and ".dat" in file.suffixes
    rows = filled_rows(head, " ") if is_spaced else rows
    lengths = Counter(len(row.cells) for row in rows)
    if len(lengths) > 1 and _starts_with_keys(rows):
        raise AssocError(
            f"{file} has no header, and a key and a basket on each line; give `shape` rows,"
            " `header=False` and `basket` column_1, and leave out `item`."
        )
    is_ragged = len(lengths) > 2 and max(lengths.values()) < 0.7 * len(rows)
    # A table may leave out its rows' last cells, but then no row is longer than its header.
    overflows = is_ragged and (layout.wanted or max(lengths) > len(rows[0].cells))
    starts_with_items = is_ragged and 2 * len(recurs(rows)) >= len(cells_of(rows[:1]))
    if starts_with_items or (not header.whole_line and (is_spaced or overflows)):
        raise AssocError(
            f"{file} has no header and a basket on each line, so it looks like `shape` rows; give"
            " that, and leave out `basket` and `item`."
        )
    table = filled_rows(head, header.delimiter, header.lines_above)
    if _could_be_data([row.cells for row in table], layout):
        raise AssocError(
            f"The first row of {file} could be data; give `header=False`, which names the columns"
            " column_1, column_2 and so on, or `header=True` if it has their names."
        )


def _starts_with_keys(rows: Sequence[Row]) -> bool:
    word, numbers = sample.numbering([row.cells[0] for row in rows])
    rises = word is not None and numbers == sorted(set(numbers))
    return rises and len(rows) >= 5 and all(row.width > 1 for row in rows[:5])


def _is_table(rows: Sequence[Row]) -> bool:
    """Whether most columns repeat their values. The macros recognise pairs and flags themselves."""
    if len(rows) < 20 or len({len(row.cells) for row in rows}) > 1:
        return False
    columns = list(map(set, zip(*(row.cells for row in rows[1:]), strict=True)))
    repeats = 2 * sum(2 * len(values) < len(rows) for values in columns) > len(columns)
    return repeats and len(columns) > 2 and len(set().union(*columns[1:])) > 2


def _could_be_data(rows: Sequence[list[str]], layout: Layout) -> bool:
    """Whether each cell of the first row is a number, or is found again in its own column."""
    first, separator = rows[0], "[\0,;|]" if layout.shape == "list" else "\0"
    numbers = recurring = 0
    for place, cell in enumerate(first):
        column = "\0".join(row[place] for row in rows if row != first and place < len(row))
        own, seen = ({*map(str.strip, re.split(separator, text))} for text in (cell, column))
        if cell and own & seen:
            recurring += 1
        elif re.fullmatch(r"[-+]?\d[-\d.,:/ ]*", cell):
            numbers += 1
        elif cell:
            return False
    # The columns of a wide table may well be named by products' numbers, or count from 0.
    if layout.shape in ("onehot", "table"):
        return recurring > numbers and sample.counted_word(first) is None
    return len(rows) > 1
