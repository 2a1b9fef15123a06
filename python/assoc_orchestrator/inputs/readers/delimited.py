"""Read CSV, TSV and the like as queries of trimmed text. Only DuckDB parses the rows."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from assoc_orchestrator.engines.scans import csv_scan
from assoc_orchestrator.inputs.readers import repairs, stray_rows, text
from assoc_orchestrator.inputs.readers.files import check_wanted, copy_path
from assoc_orchestrator.inputs.readers.header import Header, numbered_names
from assoc_orchestrator.inputs.readers.layout import Layout
from assoc_orchestrator.inputs.readers.lines import basket_select, cell_select
from assoc_orchestrator.inputs.readers.shapes import plan_reading
from assoc_orchestrator.inputs.readers.survey import Survey, survey
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.runtime.templates import load_macros


def delimited_selects(files: list[Path], layout: Layout, scratch: Callable[[], Path]) -> list[str]:
    """Each file has its own delimiter and header. Files that agree share a scan."""
    columns = {}
    scans: dict[tuple[Header, Survey], list[Path]] = defaultdict(list)
    for file in files:
        readable, header, found = _prepare(file, layout, scratch)
        columns[file] = header.names
        scans[header, found].append(readable)
    check_wanted(columns, layout.wanted)
    headed = [paths[0] for (header, _), paths in scans.items() if not header.whole_line]
    if layout.shape == "rows" and 0 < len(headed) < len(scans):
        raise AssocError(
            f"{headed[0]} has a header, but other files have none; give all of them one, or none."
        )
    selects = {"basket": basket_select, "cell": cell_select, None: _select}
    return [selects[head.whole_line](paths, head, found) for (head, found), paths in scans.items()]


def _prepare(
    file: Path, layout: Layout, scratch: Callable[[], Path]
) -> tuple[Path, Header, Survey]:
    """The file itself if DuckDB reads it rightly, or else a clean copy."""
    head = text.read_head(file, layout.encoding)
    stray_rows.refuse_other_formats(file, head, layout)
    needed = repairs.needed_repairs(file, head, layout)
    if layout.has_long_delimiter:
        layout = replace(layout, delimiter=repairs.SHORT_DELIMITER)
    *skipped, head = repairs.repaired(head, needed, "").split("\n", layout.skip or 0)
    head = "\n" * len(skipped) + head
    header = plan_reading(file, head, layout)
    stray_rows.refuse_second_header(file, head, header, layout)
    readable, found = file, survey(file)
    if found.needs_copy or header.lines_above or needed or layout.encoding.upper() != "UTF-8":
        edit = partial(repairs.repaired, repairs=needed, delimiter=header.delimiter)
        readable = copy_path(file.name, scratch)
        found = survey(text.write_copy(file, layout.encoding, readable, edit, header.lines_above))
        if found.has_odd_quotes:
            repairs.join_cell_lines(readable, header.delimiter)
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
    trimmed = (f"{found.restored(_trimmed(cell))} as {quote(name)}" for cell, name in kept)
    rows = csv_scan(
        files,
        cells,
        header.delimiter,
        skip=header.lines_above,
        header=header.is_present,
        strict_mode=True,
        null_padding=True,
        parallel=True,
        compression=found.compression,
    )
    return f"select {', '.join(trimmed)} from {rows}"


def _trimmed(cell: str) -> str:
    """Few cells have spaces around them, and looking is much quicker than trimming."""
    padded = f"{cell} < '!' or suffix({cell}, ' ') or contains({cell}, chr(160))"
    return f"case when {padded} then trim({cell}) else {cell} end"
