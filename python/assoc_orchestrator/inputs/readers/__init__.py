"""Turn a path or glob into a relation that DuckDB can scan."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from assoc_orchestrator.engines.read_errors import without_copies
from assoc_orchestrator.inputs.readers.delimited import delimited_selects
from assoc_orchestrator.inputs.readers.files import copy_path, find_files, format_of, spooled
from assoc_orchestrator.inputs.readers.json_lines import json_lines_selects
from assoc_orchestrator.inputs.readers.layout import Layout
from assoc_orchestrator.inputs.readers.parquet import parquet_relation
from assoc_orchestrator.runtime.errors import AssocError


class FileSource(NamedTuple):
    """Files as SQL for a from clause. They are costly if each scan parses text again."""

    relation: str
    costly: bool


def file_source(
    pattern: str, *, wanted: Sequence[str], scratch: Callable[[], Path], **options: Any
) -> FileSource:
    """Read a file, a folder, a glob, a pipe or standard input ("-") as one table.

    `options` may have any field of Layout. `scratch` gives a private folder that outlives the
    scans, and that the caller removes.
    """
    layout = Layout.of(wanted, options)
    try:
        return _read(str(spooled(pattern, scratch) or pattern), layout, scratch)
    except OSError as error:
        raise AssocError(
            f"Cannot read {error.filename or pattern}: {error.strerror or error}."
        ) from error
    except AssocError as error:
        raise AssocError(without_copies(str(error))) from error


def _read(pattern: str, layout: Layout, scratch: Callable[[], Path]) -> FileSource:
    files = find_files(pattern)
    formats = {format_of(file): file for file in files}
    if len(formats) > 1:
        raise AssocError(
            f"{pattern} mixes formats ({', '.join(map(str, formats.values()))}); "
            "give a pattern that matches one format, such as *.csv."
        )
    if layout.sheet is not None and "excel" not in formats:
        raise AssocError(f"`sheet` is for Excel workbooks, and {pattern} is not one; leave it out.")
    if layout.skip and formats.keys() & {"parquet", "json"}:
        raise AssocError(f"`skip` is for delimited text and sheets, not {pattern}; leave it out.")

    if "parquet" in formats:
        return FileSource(parquet_relation(pattern, files, layout), costly=False)
    if "excel" in formats:
        from assoc_orchestrator.inputs.readers.excel import write_sheet

        files = [write_sheet(file, layout.sheet, copy_path(file.name, scratch)) for file in files]
        layout = replace(layout, delimiter=",", encoding="UTF-8")
    read = json_lines_selects if "json" in formats else delimited_selects
    selects = "\nunion all by name\n".join(read(files, layout, scratch))
    return FileSource(f"({selects})", costly=True)
