"""Search a whole file for anything that DuckDB would refuse or misread.

This comes before every scan of a clean file, so it uses only byte searches that run in C.
"""

import mmap
import re
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path

from assoc_orchestrator.inputs.readers.text import chunks, is_gzip

_ALL_BUT_MARKS = bytes(set(range(256)) - set(b'"\r\n'))
_LAST_LINE_BYTES = 1 << 15
_INDENTED_QUOTE = re.compile(rb'  (?<![\w ]  ) *"')


@dataclass(frozen=True)
class Survey:
    needs_copy: bool = False
    is_gzip: bool = False
    #: Whether a line has an odd number of quotes, so that a quoted cell may span lines.
    has_odd_quotes: bool = False
    has_no_break_spaces: bool = False
    # Files with equal surveys share a scan, however they end.
    last_line: str = field(default="", compare=False)


def survey(file: Path) -> Survey:
    line_ends: set[bytes] = set()
    indented = odd_quotes = no_break_spaces = False
    last_line = b""
    for number, chunk in enumerate(chunks(file)):
        # Making the copy decodes the file, or says that its encoding is another.
        if not _is_utf8(chunk):
            return Survey(needs_copy=True)
        marks = _marks(chunk)
        # In the marks, a CR and a later LF look like one CRLF. The first chunk shows if they are.
        line_ends |= _line_ends(_folded(marks.translate(None, b'"')) if number else chunk)
        no_break_spaces |= b"\xa0" in chunk
        last_line = _last_line(chunk) or last_line
        if b'"' in marks:
            odd_quotes |= marks.count(b'"') != 2 * marks.count(b'""')
            # For this pattern rfind is quicker than `in`.
            indented |= chunk.rfind(b'  "') >= 0 and bool(_INDENTED_QUOTE.search(chunk))
    packed = is_gzip(file)
    return Survey(
        # The search for an unclosed quote needs the unpacked bytes in a file.
        needs_copy=indented or len(line_ends) > 1 or (packed and odd_quotes),
        is_gzip=packed,
        has_odd_quotes=odd_quotes,
        has_no_break_spaces=no_break_spaces,
        last_line=last_line.decode(errors="replace"),
    )


def _last_line(chunk: bytes) -> bytes:
    """The last line that has more than delimiters, or the end of it."""
    end = chunk[-_LAST_LINE_BYTES:].rstrip(b" \t\r\n,;|")
    return end[max(end.rfind(b"\n"), end.rfind(b"\r")) + 1 :]


def _is_utf8(chunk: bytes) -> bool:
    try:
        return chunk.isascii() or bool(chunk.decode())
    except UnicodeDecodeError:
        return False


def _marks(chunk: bytes) -> bytes:
    """The chunk's quotes and line ends."""
    if b'"' not in chunk and b"\r" not in chunk:
        return b"\n" if b"\n" in chunk else b""
    return _folded(chunk.translate(None, _ALL_BUT_MARKS))


def _folded(marks: bytes) -> bytes:
    """One line of the marks if all lines are alike, as they often are, to save counting."""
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
