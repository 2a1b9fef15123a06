"""Read CSV, TSV and the like as queries of trimmed text. Only DuckDB parses the rows."""

import codecs
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from assoc_orchestrator.engines.read_errors import UNCLOSED_QUOTE
from assoc_orchestrator.engines.scans import csv_scan
from assoc_orchestrator.inputs.readers import stray_rows, text
from assoc_orchestrator.inputs.readers.files import check_wanted, copy_path
from assoc_orchestrator.inputs.readers.header import Header, numbered_names
from assoc_orchestrator.inputs.readers.layout import Layout
from assoc_orchestrator.inputs.readers.lines import basket_select, cell_select
from assoc_orchestrator.inputs.readers.repairs import SHORT_DELIMITER, needed_repairs, repaired
from assoc_orchestrator.inputs.readers.shapes import plan_reading
from assoc_orchestrator.inputs.readers.survey import Survey, survey, unclosed_quote_line
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.runtime.templates import load_macros


def delimited_selects(files: list[Path], layout: Layout, scratch: Callable[[], Path]) -> list[str]:
    """Each file has its own delimiter and header. Files that agree share a scan."""
    columns, selects = {}, []
    scans: dict[tuple[Header, Survey], list[Path]] = defaultdict(list)
    for file in files:
        readable, header, found = _prepare(file, layout, scratch)
        if found.has_odd_quotes and (line := unclosed_quote_line(readable, header.delimiter)):
            raise AssocError(f"Line {line} of {file} {UNCLOSED_QUOTE}.")
        columns[file] = header.names
        if header.whole_line == "basket":
            selects.append(basket_select(readable, header, found, scratch))
        elif header.whole_line == "cell" and not (found.has_odd_quotes and header.is_present):
            selects.append(cell_select(readable, header, found))
        else:
            scans[header, found].append(readable)
    check_wanted(columns, layout.wanted)
    if layout.shape == "rows" and selects and scans:
        raise AssocError(
            f"{next(iter(scans.values()))[0]} has a header, but other files have none; give all"
            " of them one, or none."
        )
    return selects + [_select(paths, header, found) for (header, found), paths in scans.items()]


def _prepare(
    file: Path, layout: Layout, scratch: Callable[[], Path]
) -> tuple[Path, Header, Survey]:
    """The file itself if DuckDB reads it rightly, or else a clean copy."""
    head = text.read_head(file, layout.encoding)
    stray_rows.refuse_other_formats(file, head, layout)
    repairs = needed_repairs(file, head, layout)
    if layout.has_long_delimiter:
        layout = replace(layout, delimiter=SHORT_DELIMITER)
    *skipped, head = repaired(head, repairs, "").split("\n", layout.skip or 0)
    head = "\n" * len(skipped) + head
    header = plan_reading(file, head, layout)
    stray_rows.refuse_second_header(file, head, header, layout)
    readable, found = file, survey(file)
    is_utf8 = codecs.lookup(layout.encoding).name == "utf-8"
    if found.needs_copy or header.lines_above or repairs or not is_utf8:
        edit = partial(repaired, repairs=repairs, delimiter=header.delimiter)
        readable = copy_path(file.name, scratch)
        found = survey(text.write_copy(file, layout.encoding, readable, edit, header.lines_above))
    stray_rows.refuse_totals(file, head, found.last_line, header, layout)
    if layout.shape == "rows" and not (header.is_present or header.whole_line):
        # The longest basket may come long after the rows that were looked at.
        mark = header.delimiter.encode()
        width = 1 + max(
            line.count(mark) for part in text.chunks(readable) for line in part.splitlines()
        )
        header = replace(header, names=numbered_names(width))
    return readable, header, found


def _select(files: Sequence[Path], header: Header, found: Survey) -> str:
    quote = load_macros("duckdb").quote_name
    cells = {f"cell_{place}": name for place, name in enumerate(header.names, 1)}
    kept = list(cells.items())[header.has_index :]
    trimmed = (f"{_trimmed(cell)} as {quote(name)}" for cell, name in kept)
    rows = csv_scan(
        files,
        cells,
        header.delimiter,
        skip=header.lines_above,
        header=header.is_present,
        strict_mode=True,
        null_padding=True,
        # DuckDB can pad short rows in parallel only if no quoted cell holds a line end.
        parallel=not found.has_odd_quotes,
        compression=found.compression,
    )
    return f"select {', '.join(trimmed)} from {rows}"


def _trimmed(cell: str) -> str:
    """Few cells have spaces around them, and looking is much quicker than trimming."""
    padded = f"{cell} < '!' or suffix({cell}, ' ') or contains({cell}, chr(160))"
    return f"case when {padded} then trim({cell}) else {cell} end"
