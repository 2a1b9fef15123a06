"""Rewrite, in a copy, the forms of delimited text that DuckDB would misread."""

import mmap
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from assoc_orchestrator.engines.read_errors import UNCLOSED_QUOTE
from assoc_orchestrator.inputs.readers.layout import Layout
from assoc_orchestrator.inputs.readers.text import chunks
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.runtime.templates import load_macros

#: A regular expression, and what takes the place of each match.
type Repair = tuple[str, str | Callable[[re.Match[str]], str]]

#: What takes the place of a delimiter of several characters.
SHORT_DELIMITER = "\x1f"
#: What takes the place of a line end inside a quoted cell.
INNER_LINE_END = b"\x1d"


def needed_repairs(file: Path, head: str, layout: Layout) -> list[Repair]:
    macros = load_macros("duckdb")
    repairs: list[Repair] = []
    # TIBCO escapes the quotes in JSON cells with a backslash, where CSV doubles them.
    if re.search(r'(?:^|[,;|\t]) *"[{\[] *\\"', head, re.MULTILINE):
        repairs.append((r'\\(?:(")|(\\))', r"\1\1\2"))
    if layout.has_long_delimiter:
        pattern = f'("[^"]*")|{re.escape(str(layout.delimiter))}'
        repairs.append((pattern, lambda found: found[1] or SHORT_DELIMITER))
    # A quoted NA is an item, though a bare one is padding. DuckDB would drop the quotes.
    word = f'(?<!")"({"|".join(map(re.escape, macros.padding_words()))})"(?!")'
    # No basket has an item twice in a row, so that shows a writer that quotes its padding too.
    twice = rf'{word}[^"\n]{{1,3}}"\1"'
    has_padding = layout.shape == "rows" and not layout.missing
    if has_padding and _has(file, layout, word) and not _has(file, layout, twice):
        repairs.append((word, rf'"\1{macros.text_mark()}"'))
    return repairs


def repaired(text: str, repairs: Sequence[Repair], delimiter: str) -> str:
    for pattern, replacement in repairs:
        text = re.sub(pattern, replacement, text)
    # DuckDB allows one space before an opening quote; after two, it takes the quote for text.
    edge = re.escape(delimiter) + r"\n"
    indent = rf' (?<![^{edge}] ) +(?=(?:"")*"(?!")|"" *(?![^{edge}]))'
    return re.sub(indent, "", text) if '"' in text and '  "' in text else text


def join_cell_lines(copy: Path, delimiter: str) -> None:
    """Put each row on one line. DuckDB can then read in parallel, and a line is a whole basket."""
    edge = re.escape(delimiter.encode()) + rb"\n"
    opening = rb'"(?:(?<![^%b]")|(?<=[%b] "))' % (edge, edge)
    passed = rb'(?:[^"]++|%b(?:[^"\n]++|"")*+"|(?!%b)")*+' % (opening, opening)
    spanning = re.compile(passed + rb'(?:("(?:[^"]++|"")*+)(" *(?![^%b]))?|\Z)' % edge)
    with copy.open("r+b") as stream, mmap.mmap(stream.fileno(), 0) as data:
        for cell in (found for found in spanning.finditer(data) if found[1]):
            if not cell[2]:
                ends = re.compile(rb"[\n%b]" % INNER_LINE_END).finditer(data, 0, cell.start(1))
                raise AssocError(f"Line {1 + sum(1 for _ in ends)} of {copy} {UNCLOSED_QUOTE}.")
            data[cell.start(1) : cell.end(1)] = cell[1].replace(b"\n", INNER_LINE_END)


def _has(file: Path, layout: Layout, quoted: str) -> bool:
    parts = (part.decode(layout.encoding, "ignore") for part in chunks(file) if b'"' in part)
    return any(re.search(quoted, part) for part in parts)
