"""The first rows of a text file, and the two signs by which names are told from data in them:
items recur further down, and names may count up."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass

TITLE_ROWS = 5
_SAMPLE_ROWS = 200


@dataclass(frozen=True)
class Row:
    lines_above: int
    cells: list[str]
    #: The number of cells, up to the last one that is not empty.
    width: int


def filled_rows(head: str, delimiter: str, start: int = 0) -> list[Row]:
    """The first rows that are not blank, less those in the first `start` lines."""
    reader = csv.reader(io.StringIO(head), delimiter=delimiter, skipinitialspace=True)
    rows, lines_above = [], 0
    for cells in ([cell.strip() for cell in row] for row in reader):
        if filled := [place for place, cell in enumerate(cells, 1) if cell]:
            rows.append(Row(lines_above, cells, filled[-1]))
        if len(rows) == _SAMPLE_ROWS:
            break
        lines_above = reader.line_num
    return [row for row in rows if row.lines_above >= start]


def cells_of(rows: Sequence[Row]) -> set[str]:
    return {cell for row in rows for cell in row.cells if cell}


def recurs(rows: Sequence[Row]) -> set[str]:
    """The first row's cells that are found below it, other than in a copy of that row."""
    return cells_of(rows[:1]) & cells_of([row for row in rows if row.cells != rows[0].cells])


def numbering(cells: Sequence[str]) -> tuple[str | None, list[int]]:
    """The word and the numbers of cells such as T100 and T101. Other cells have no word."""
    parts = [found for cell in cells if (found := re.fullmatch(r"(\D*)(\d{1,18})", cell))]
    is_numbered = len(parts) == len(cells) > 1 and len({part[1] for part in parts}) == 1
    return parts[0][1] if is_numbered else None, [int(part[2]) for part in parts]


def counted_word(names: Sequence[str]) -> str | None:
    """The word of names that count from 0 or 1: "" for pandas' 0, 1, 2."""
    word, numbers = numbering(names)
    first = int(bool(word) and 0 not in numbers)
    return word if numbers == list(range(first, first + len(names))) else None
