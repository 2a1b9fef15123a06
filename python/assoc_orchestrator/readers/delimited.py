"""CSV, TSV and the like as one relation of trimmed text. Only DuckDB parses the rows."""

import codecs
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import mkdtemp

from assoc_orchestrator.errors import AssocError
from assoc_orchestrator.readers.files import check_wanted, sql_paths
from assoc_orchestrator.readers.header import Header, find_header
from assoc_orchestrator.readers.read_errors import COPY_PREFIX, UNCLOSED_QUOTE
from assoc_orchestrator.readers.survey import Survey, survey, unclosed_quote_line
from assoc_orchestrator.readers.text import detect_encoding, read_head, write_copy
from assoc_orchestrator.templates import load_macros


def delimited_relation(
    files: Sequence[Path],
    wanted: Sequence[str],
    scratch: Callable[[], Path],
    delimiter: str | None,
    encoding: str | None,
) -> str:
    """Each file has its own delimiter, encoding and header. Files that agree share a scan."""
    delimiter = _checked_delimiter(delimiter)
    _check_encoding(encoding)
    columns = {}
    scans: dict[tuple[Header, Survey], list[Path]] = defaultdict(list)
    for file in files:
        readable, header, found = _prepare(file, wanted, scratch, delimiter, encoding)
        if found.has_odd_quotes and (line := unclosed_quote_line(readable, header.delimiter)):
            raise AssocError(f"Line {line} of {file} {UNCLOSED_QUOTE}.")
        columns[file] = header.names
        scans[header, found].append(readable)
    check_wanted(columns, wanted)
    selects = [_select(paths, header, found) for (header, found), paths in scans.items()]
    return "(" + "\nunion all by name\n".join(selects) + ")"


def _prepare(
    file: Path,
    wanted: Sequence[str],
    scratch: Callable[[], Path],
    delimiter: str | None,
    encoding: str | None,
) -> tuple[Path, Header, Survey]:
    """The file itself if DuckDB reads it rightly, or else a clean copy."""
    found = survey(file)
    encoding = encoding or (detect_encoding(file, found.not_utf8) if found.not_utf8 else "utf-8")
    header = find_header(file, read_head(file, encoding), wanted, delimiter)
    if not (found.needs_copy or header.lines_above) and codecs.lookup(encoding).name == "utf-8":
        return file, header, found
    copy = Path(mkdtemp(prefix=COPY_PREFIX, dir=scratch())) / file.name
    write_copy(file, encoding, copy, header.delimiter, header.lines_above)
    return copy, header, survey(copy)


def _select(files: Sequence[Path], header: Header, found: Survey) -> str:
    # DuckDB can pad short rows in parallel only if no quoted cell holds a line end.
    parallel = "false" if found.has_odd_quotes else "true"
    compression = "gzip" if found.is_gzip else "none"
    macros = load_macros("duckdb")
    cells = {f"cell_{place}": name for place, name in enumerate(header.names, 1)}
    trimmed = (
        f"{_trimmed(cell, found)} as {macros.quote_name(name)}" for cell, name in cells.items()
    )
    types = (f"{cell}: 'varchar'" for cell in cells)
    return f"""select {", ".join(trimmed)}
from read_csv(
    {sql_paths(files)}, auto_detect = false, columns = {{{", ".join(types)}}},
    delim = {macros.quote_text(header.delimiter)}, quote = '"', escape = '"', comment = '',
    skip = {header.lines_above}, header = true, strict_mode = true, null_padding = true,
    parallel = {parallel}, compression = '{compression}', hive_partitioning = false
)"""


def _trimmed(cell: str, found: Survey) -> str:
    """Few cells have spaces around them, and looking is much quicker than trimming."""
    padded = f"{cell} < '!' or suffix({cell}, ' ')"
    if found.has_no_break_spaces:
        padded += f" or contains({cell}, chr(160))"
    return f"case when {padded} then trim({cell}) else {cell} end"


def _checked_delimiter(delimiter: str | None) -> str | None:
    # A tab is hard to type in a shell.
    if delimiter in ("\\t", "tab"):
        return "\t"
    if delimiter is not None and (len(delimiter.encode()) != 1 or delimiter in '"\r\n\0'):
        raise AssocError(
            f"`delimiter` must be one ASCII character other than a quote or a line end, "
            f'got {delimiter!r}; write "tab" for a tab.'
        )
    return delimiter


def _check_encoding(encoding: str | None) -> None:
    try:
        "a".encode(encoding or "utf-8")
    except LookupError:
        raise AssocError(
            f'`encoding` must name a text encoding such as utf-8 or cp1252, got "{encoding}".'
        ) from None
