"""Check a text file's bytes, and copy it as plain UTF-8 if DuckDB cannot take it as it is."""

import codecs
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from assoc_orchestrator.errors import AssocError

# Small enough to stay in the processor's cache between the passes over it.
_CHUNK_BYTES = 1 << 18
# The csv module refuses a cell of more than twice this.
_HEAD_CHARACTERS = 1 << 16
_ALL_BUT_MARKS = bytes(set(range(256)) - set(b'"\r\n'))


@dataclass
class Survey:
    """What one quick pass over a file's bytes found."""

    encoding: str = "utf-8"
    needs_copy: bool = False
    may_quote_line_ends: bool = False


def survey(file: Path, encoding: str | None) -> Survey:
    """Look at every byte, since DuckDB fails on a surprise however late it comes."""
    if encoding and codecs.lookup(encoding).name not in ("utf-8", "utf-8-sig"):
        return Survey(encoding, needs_copy=True)
    # Unpacking to a copy is quicker than DuckDB's own gzip reader, which uses one thread.
    found = Survey(needs_copy=_is_gzip(file))
    line_ends = set()
    with _open_bytes(file) as stream:
        for number, chunk in enumerate(_chunks(stream)):
            if not encoding and (not _is_utf8(chunk) or (number == 0 and b"\0" in chunk)):
                return Survey(_detect_encoding(file, chunk), needs_copy=True)
            if found.needs_copy:
                continue
            if b'"' in chunk or b"\r" in chunk:
                marks = chunk.translate(None, _ALL_BUT_MARKS)
                line_ends |= _line_ends(marks)
                found.may_quote_line_ends |= marks.count(b'"') != 2 * marks.count(b'""')
                found.needs_copy = b'"' in marks and _has_indented_quote(chunk)
            elif b"\n" in chunk:
                line_ends.add(b"\n")
            found.needs_copy |= len(line_ends) > 1 or b"\r" in line_ends
    return found


def read_head(file: Path, encoding: str) -> str:
    """The first text of the file, with "\\n" for every line end."""
    with _open_text(file, encoding) as stream:
        head = stream.read(_HEAD_CHARACTERS)
    if "\0" in head:
        raise _not_text(file)
    return head.lstrip("\ufeff")


def write_copy(file: Path, encoding: str, copy: Path, delimiter: str, lines_above: int) -> None:
    """Write the file as UTF-8 that DuckDB reads rightly. Every line keeps its number."""
    # DuckDB allows one space before an opening quote; after two, it takes the quote for text.
    edge = re.escape(delimiter) + r"\n"
    indent = re.compile(rf' (?<![^{edge}] ) +(?=(?:"")*"(?!")|"" *[{edge}])')
    with _open_text(file, encoding) as source, copy.open("w", encoding="utf-8", newline="") as out:
        for _ in range(lines_above):
            source.readline()
            out.write("title\n")  # a quote in a real title would upset DuckDB's count of lines
        while text := source.read(_CHUNK_BYTES) + source.readline():
            out.write(indent.sub("", text) if '"' in text and '  "' in text else text)


def _chunks(stream: io.BufferedIOBase) -> Iterator[bytes]:
    """Pieces that end with a line, or at least with a whole character."""
    while chunk := stream.read(_CHUNK_BYTES) + stream.readline(_CHUNK_BYTES):
        while chunk[-1] > 127 and len(chunk) < 3 * _CHUNK_BYTES and (more := stream.read(1)):
            chunk += more
        yield chunk


def _is_utf8(chunk: bytes) -> bool:
    try:
        return chunk.isascii() or bool(chunk.decode())
    except UnicodeDecodeError:
        return False


def _line_ends(marks: bytes) -> set[bytes]:
    pairs = marks.count(b"\r\n")
    alone = {end for end in (b"\r", b"\n") if marks.count(end) > pairs}
    return alone | {b"\r\n"} if pairs else alone


def _has_indented_quote(chunk: bytes) -> bool:
    return b'  "' in chunk and re.search(rb'  (?<![^\W]  ) *"', chunk) is not None


def _detect_encoding(file: Path, sample: bytes) -> str:
    from charset_normalizer import from_bytes

    # Product names look like noise to the library, so its limit on noise is lifted.
    match = from_bytes(
        sample[: len(sample) & ~1] if len(sample) >= _CHUNK_BYTES else sample,
        cp_isolation=["utf_16", "utf_16_le", "utf_16_be", "cp1252"],
        threshold=1.0,
    ).best()
    if match is None:
        raise _not_text(file)
    return match.encoding


def _not_text(file: Path) -> AssocError:
    return AssocError(
        f"{file} is neither Parquet nor text in UTF-8, UTF-16 or Windows-1252; "
        "save it as CSV or Parquet, or set `encoding`."
    )


def _is_gzip(file: Path) -> bool:
    with file.open("rb") as stream:
        return stream.read(2) == b"\x1f\x8b"


@contextmanager
def _open_bytes(file: Path) -> Iterator[io.BufferedIOBase]:
    if not _is_gzip(file):
        with file.open("rb") as plain:
            yield plain
        return

    import gzip

    try:
        with gzip.open(file) as packed:
            yield packed
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise AssocError(f"{file} is damaged or cut short; export or copy it again.") from error


@contextmanager
def _open_text(file: Path, encoding: str) -> Iterator[io.TextIOWrapper]:
    try:
        with _open_bytes(file) as stream:
            yield io.TextIOWrapper(stream, encoding)  # type: ignore[type-var]
    except UnicodeError as error:
        raise AssocError(
            f"{file} is not valid {encoding} text throughout; set `encoding` to the one it has."
        ) from error
