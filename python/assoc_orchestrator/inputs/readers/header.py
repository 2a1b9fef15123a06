"""Find the delimiter and the header among the first lines of a text file."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from assoc_orchestrator.inputs.readers.files import name_key
from assoc_orchestrator.inputs.readers.layout import Layout
from assoc_orchestrator.inputs.readers.sample import filled_rows
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.runtime.templates import load_macros

DELIMITERS = "\t;,|"


@dataclass(frozen=True)
class Header:
    delimiter: str
    #: The names are distinct, and none is empty.
    names: tuple[str, ...]
    lines_above: int
    #: If this is false, the names are generated and the first row is data.
    is_present: bool = True
    #: Whether the first column only numbers the rows, as pandas and R write it.
    has_index: bool = False
    #: "basket" or "cell" if a whole line is one value, and None if it is a row of columns.
    whole_line: str | None = None


def find_header(file: Path, head: str, layout: Layout) -> Header:
    """Try each delimiter on `head`, the start of the file, and keep the one that fits best.

    The header is the first row with the most wanted names. Among equals, it is one that is as
    wide as the table, which titles are not. With `skip`, it is the first row in any case.
    """
    keys, readings = set(map(name_key, layout.wanted)), []
    for mark in layout.delimiter or DELIMITERS:
        if rows := filled_rows(head, mark):
            widths = Counter(row.width for row in rows)
            count, usual = max((count, width) for width, count in widths.items())
            fits = [(len(keys & {*map(name_key, row.cells)}), row.width >= usual) for row in rows]
            place = fits.index(max(fits)) if layout.skip is None else 0
            readings.append(((fits[place][0], usual > 1, count, usual), mark, rows[place:]))
    if not readings:
        raise AssocError(f"{file} is empty; export it again, with a header row.")

    _, mark, (header, *body) = max(readings, key=lambda reading: reading[0])
    # A nameless last column is real if rows fill it. Otherwise it is a trailing delimiter, and
    # leaving it out lets DuckDB refuse a row that spills into it.
    width = max(row.width for row in [header, *body] if len(row.cells) <= len(header.cells))
    if head.split("\n")[header.lines_above].endswith(" "):
        # DuckDB allows spare cells only if they have no spaces.
        width = len(header.cells)
    return Header(mark, _distinct(file, header.cells[:width], layout.wanted), header.lines_above)


def numbered_names(width: int) -> tuple[str, ...]:
    return tuple(f"column_{place}" for place in range(1, width + 1))


def case_proof(names: Sequence[str]) -> list[str]:
    """Names that an engine keeps apart even if they differ only in letter case.

    A name's ending does not depend on its place, so that several files still agree.
    """
    first = set({name_key(name): name for name in sorted(names, reverse=True)}.values())
    mark = load_macros("duckdb").case_mark()
    return [name if name in first else name + mark + name.encode().hex() for name in names]


def _distinct(file: Path, cells: Sequence[str], wanted: Sequence[str]) -> tuple[str, ...]:
    """Name every column, without taking a name that the file gives to another."""
    for name in wanted:
        alike = [cell for cell in cells if cell and name_key(cell) == name_key(name)]
        if len(alike) > max(1, len(set(alike).intersection(wanted))):
            raise AssocError(f'{file} has several columns named "{alike[0]}"; rename all but one.')
    cells = case_proof(cells)
    given = set(map(name_key, cells))
    names: dict[str, str] = {}
    for place, cell in enumerate(cells, 1):
        name = cell
        while not name or name_key(name) in names or (name != cell and name_key(name) in given):
            name = f"{name or 'column'}_{place}"
        names[name_key(name)] = name
    return tuple(names.values())
