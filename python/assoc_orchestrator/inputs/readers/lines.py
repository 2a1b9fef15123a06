"""Read text in which a whole line is one value: a basket, or the only cell."""

from pathlib import Path

from assoc_orchestrator.engines.scans import csv_scan
from assoc_orchestrator.inputs.readers.header import Header
from assoc_orchestrator.inputs.readers.survey import Survey
from assoc_orchestrator.runtime.templates import load_macros

QUOTED = '"(?:[^"]|"")*"'


def cell_pattern(delimiter: str) -> str:
    """A regular expression for a cell, in group 1, and the delimiter after it."""
    edge = rf"\x{ord(delimiter):02x}"
    return f"( *{QUOTED} *|[^{edge}]*){edge}"


def basket_select(files: list[Path], header: Header, found: Survey) -> str:
    """A column `items` with each line's cells. It is null where there are only delimiters."""
    quote = load_macros("duckdb").quote_text
    delimiter = quote(header.delimiter)
    split = f"string_split(line, {delimiter})"
    edge = rf"\x{ord(header.delimiter):02x}"
    cells = f"regexp_extract_all(line || {delimiter}, {quote(cell_pattern(header.delimiter))}, 1)"
    # Few lines have spaces around a cell, and looking is much quicker than trimming.
    padded = ["contains(line, chr(160))"]
    if header.delimiter != " ":
        padded += ["line < '!'", "suffix(line, ' ')"]
        padded += [f"contains(line, ' ' || {delimiter})", f"contains(line, {delimiter} || ' ')"]
    return f"""select case
    when regexp_matches(line, {quote(f'^[ "{edge}]*$')}) then null
    when contains(line, '"') then list_transform({cells}, lambda cell: {_unquoted("trim(cell)")})
    when {" or ".join(padded)} then list_transform({split}, lambda cell: trim(cell))
    else {split}
end as items
from {_lines(files, header, found)}"""


def cell_select(files: list[Path], header: Header, found: Survey) -> str:
    name = load_macros("duckdb").quote_name(header.names[0])
    cell = f"nullif({_unquoted('trim(line)')}, '')"
    return f"select {cell} as {name} from {_lines(files, header, found)}"


def _lines(files: list[Path], header: Header, found: Survey) -> str:
    options = {"skip": header.lines_above + header.is_present, "compression": found.compression}
    # No text has this pair of control characters, so it splits nothing.
    lines = csv_scan(files, ["line"], "\x1f\x1e", "", header=False, **options)
    filled = f"{lines} where regexp_matches(line, '[^ ]')"
    return f"(select {found.restored('line')} as line from {filled})"


def _unquoted(cell: str) -> str:
    return (
        f"""case when prefix({cell}, '"') and regexp_full_match({cell}, '{QUOTED}')"""
        f""" then trim(replace({cell}[2:-2], '""', '"')) else {cell} end"""
    )
