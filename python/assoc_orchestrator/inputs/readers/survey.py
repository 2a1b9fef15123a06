"""Search a whole file for anything that DuckDB would refuse or misread.

This comes before every scan of a clean file, so it uses only searches that run in C.
"""

import codecs
import io
import re
from dataclasses import dataclass, field
from pathlib import Path

from assoc_orchestrator.inputs.readers.repairs import INNER_LINE_END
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

    def restored(self, cell: str) -> str:
        """SQL for a cell with the line ends that join_cell_lines took out."""
        return f"replace({cell}, chr({INNER_LINE_END[0]}), '\n')" if self.has_odd_quotes else cell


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
    # The decoder has a tuple of line ends if they are mixed.
    needs_copy = indented or odd_quotes or isinstance(decoder.newlines, tuple)
    last_line = end.splitlines()[-1].decode(errors="replace")
    return Survey(needs_copy, compression(file), odd_quotes, last_line)
