"""Look through a whole UTF-8 file for what DuckDB would refuse or misread, however late.

This comes before every scan of a clean file, so it uses only byte searches that run in C.
"""

import mmap
import re
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from assoc_orchestrator.readers.text import chunks

_ALL_BUT_MARKS = bytes(set(range(256)) - set(b'"\r\n'))
_INDENTED_QUOTE = re.compile(rb'  (?<![\w ]  ) *"')


@dataclass(frozen=True)
class Survey:
    needs_copy: bool  # it mixes line ends, or has several spaces before a quote
    has_odd_quotes: bool  # in some line, so a quoted cell may go on past the line's end
    has_no_break_spaces: bool


def survey(file: Path) -> Survey:
    line_ends: set[bytes] = set()
    indented = odd_quotes = no_break_spaces = False
    for number, chunk in enumerate(chunks(file)):
        marks = _marks(chunk)
        # In the marks, a CR and a later LF look like one CRLF. The first chunk shows if they are.
        line_ends |= _line_ends(marks if number else chunk)
        no_break_spaces |= b"\xa0" in chunk
        if b'"' in marks:
            odd_quotes |= marks.count(b'"') != 2 * marks.count(b'""')
            indented |= chunk.rfind(b'  "') >= 0 and bool(_INDENTED_QUOTE.search(chunk))
    return Survey(indented or len(line_ends) > 1, odd_quotes, no_break_spaces)


def _marks(chunk: bytes) -> bytes:
    """The chunk's quotes and line ends, or those of one line if all its lines are alike."""
    if b'"' not in chunk and b"\r" not in chunk:
        return b"\n" if b"\n" in chunk else b""
    marks = chunk.translate(None, _ALL_BUT_MARKS)
    line = marks[: marks.find(b"\n") + 1]
    return line if line and marks == line * (len(marks) // len(line)) else marks


def _line_ends(text: bytes) -> set[bytes]:
    pairs = text.count(b"\r\n")
    alone = {end for end in (b"\r", b"\n") if text.count(end) > pairs}
    return alone | {b"\r\n"} if pairs else alone


def unclosed_quote_line(file: Path, delimiter: str) -> int | None:
    """The line of a quote still open at the file's end. DuckDB's serial reader drops the rest."""
    edge = re.escape(delimiter.encode()) + rb"\r\n"
    quoted = re.compile(rb'"(?:(?<![^%b]")|(?<=[%b] "))[^"]*+(?:""[^"]*+)*+("?)' % (edge, edge))
    with file.open("rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as data:
        # Most files are cleared by their last quote, which follows text and so opens nothing.
        if data[max(data.rfind(b'"') - 1, 0)] not in b'" \r\n' + delimiter.encode():
            return None
        start = next((cell.start() for cell in quoted.finditer(data) if not cell[1]), None)
    if start is None:
        return None
    with file.open(encoding="latin-1", newline="") as lines:
        ends = accumulate(map(len, lines))
        return next(number for number, end in enumerate(ends, 1) if end > start)
