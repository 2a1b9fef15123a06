"""Search a whole file for anything that DuckDB would refuse or misread.

This comes before every scan of a clean file, so it uses only searches that run in C.
"""

import codecs
import io
import mmap
import re
from dataclasses import dataclass, field
from pathlib import Path

from assoc_orchestrator.inputs.readers.text import chunks, compression

_ALL_BUT_MARKS = bytes(set(range(256)) - set(b'"\r\n'))
_LAST_LINE_BYTES = 1 << 15
_INDENTED_QUOTE = re.compile(rb'  (?<![\w ]  ) *"')


@dataclass(frozen=True)
class Survey:
    needs_copy: bool
    compression: str = ""
    #: Whether a line has an odd number of quotes, so that a quoted cell may span lines.
    has_odd_quotes: bool = False
    # Files with equal surveys share a scan, however they end.
    last_line: str = field(default="", compare=False)


def survey(file: Path) -> Survey:
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder("utf-8")(), translate=False)
    indented, odd_quotes, end = False, False, b"\n"
    try:
        for chunk in chunks(file):
            decoder.decode(chunk)
            end = chunk[-_LAST_LINE_BYTES:].rstrip(b" \t\r\n,;|") or end
            if b'"' in chunk:
                marks = chunk.translate(None, _ALL_BUT_MARKS)
                odd_quotes |= marks.count(b'"') != 2 * marks.count(b'""')
                # For this pattern rfind is quicker than `in`.
                indented |= chunk.rfind(b'  "') >= 0 and bool(_INDENTED_QUOTE.search(chunk))
        decoder.decode(b"", final=True)
    except UnicodeDecodeError:
        # Making the copy decodes the file, or says that its encoding is another.
        return Survey(needs_copy=True)
    packing, has_mixed_ends = compression(file), isinstance(decoder.newlines, tuple)
    # The search for an unclosed quote needs the unpacked bytes in a file.
    needs_copy = indented or has_mixed_ends or (odd_quotes and packing == "gzip")
    return Survey(needs_copy, packing, odd_quotes, end.splitlines()[-1].decode(errors="replace"))


def unclosed_quote_line(file: Path, delimiter: str) -> int | None:
    """The line of a quote still open at the file's end. DuckDB's serial reader drops the rest."""
    edge = re.escape(delimiter.encode()) + rb"\r\n"
    quoted = re.compile(rb'"(?:(?<![^%b]")|(?<=[%b] "))[^"]*+(?:""[^"]*+)*+("?)' % (edge, edge))
    with file.open("rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as data:
        # Most files are cleared by their last quote, which follows text and so opens nothing.
        if data[max(data.rfind(b'"') - 1, 0)] not in b'" \r\n' + delimiter.encode():
            return None
        for start in (cell.start() for cell in quoted.finditer(data) if not cell[1]):
            return 1 + sum(1 for _ in re.compile(rb"\r\n?|\n").finditer(data, 0, start))
    return None
