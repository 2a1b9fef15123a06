"""Turn a file's bytes into text, and copy it as plain UTF-8 for DuckDB."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from assoc_orchestrator.engines.read_errors import DAMAGED, SET_ENCODING
from assoc_orchestrator.runtime.errors import AssocError

# A chunk is small enough to stay in the processor's cache between the passes over it.
_CHUNK_BYTES = 1 << 18
# The csv module refuses a cell of more than twice this.
_HEAD_CHARACTERS = 1 << 16


def read_head(file: Path, encoding: str) -> str:
    """The start of the file, with "\\n" for every line end."""
    with open_text(file, encoding) as stream:
        head = stream.read(_HEAD_CHARACTERS)
    if "\0" in head:
        line = head.count("\n", 0, head.index("\0")) + 1
        raise wrong_encoding(file, encoding, f" (line {line} has a zero byte)")
    return head.lstrip("\ufeff")


def write_copy(
    file: Path, encoding: str, copy: Path, edit: Callable[[str], str] = str, lines_above: int = 0
) -> Path:
    """Write the file as UTF-8, edited some lines at a time. Every line keeps its number."""
    with open_text(file, encoding) as source, copy.open("w", encoding="utf-8", newline="") as out:
        for _ in range(lines_above):
            source.readline()
            # A quote in the real title would upset DuckDB's count of lines.
            out.write("title\n")
        while lines := source.read(_CHUNK_BYTES) + source.readline():
            out.write(edit(lines.lstrip("\ufeff")))
    return copy


def chunks(file: Path) -> Iterator[bytes]:
    """The unpacked bytes, in pieces that end with a line unless that is very long."""
    with open_text(file, "UTF-8") as text:
        while chunk := text.buffer.read(_CHUNK_BYTES) + text.buffer.readline(_CHUNK_BYTES):
            yield chunk


def wrong_encoding(file: Path | str, encoding: str = "UTF-8", detail: str = "") -> AssocError:
    return AssocError(f"{file} is not {encoding} text{detail}; {SET_ENCODING}.")


def compression(file: Path) -> str:
    """How the file is packed, in DuckDB's words."""
    with file.open("rb") as stream:
        return "gzip" if stream.read(2) == b"\x1f\x8b" else "uncompressed"


@contextmanager
def open_text(file: Path, encoding: str) -> Iterator[TextIO]:
    import gzip

    opener = gzip.open if compression(file) == "gzip" else open
    try:
        with opener(file, "rt", encoding=encoding) as text:
            yield text
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise AssocError(f"{file} {DAMAGED}.") from error
    except UnicodeError as error:
        raise wrong_encoding(file, encoding) from error
