"""Turn a path or glob into a relation that DuckDB can scan."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from assoc_orchestrator.engines.read_errors import COPY_PREFIX, without_copies
from assoc_orchestrator.inputs.readers.files import copy_path, find_files, format_of, spooled
from assoc_orchestrator.inputs.readers.layout import Layout
from assoc_orchestrator.runtime.errors import AssocError

__all__ = ["FileSource", "file_source"]


@dataclass(frozen=True)
class FileSource:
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
        if copy := spooled(pattern, scratch):
            pattern = str(copy)
        return _read(pattern, layout, scratch)
    except OSError as error:
        raise AssocError(
            f"Cannot read {error.filename or pattern}: {error.strerror or error}."
        ) from error
    except AssocError as error:
        if COPY_PREFIX not in str(error):
            raise
        raise AssocError(without_copies(str(error), str(scratch()))) from error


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

    # A format's module is imported only when it is needed, to keep start-up quick.
    if "parquet" in formats:
        from assoc_orchestrator.inputs.readers.parquet import case_proof_relation, parquet_relation

        relation = parquet_relation(pattern, files, layout.wanted)
        # Only these shapes name items after columns, so the others spare a look at the schema.
        if layout.shape in ("onehot", "table"):
            relation = case_proof_relation(relation, files)
        return FileSource(relation, costly=False)
    if "json" in formats:
        from assoc_orchestrator.inputs.readers.json_lines import json_lines_relation

        return FileSource(json_lines_relation(files, layout, scratch), costly=True)
    if "excel" in formats:
        from assoc_orchestrator.inputs.readers.excel import write_sheet

        copies = [copy_path(file.name, scratch) for file in files]
        for file, copy in zip(files, copies, strict=True):
            write_sheet(file, layout.sheet, copy)
        files, layout = copies, replace(layout, delimiter=",", encoding="utf-8")

    from assoc_orchestrator.inputs.readers.delimited import delimited_relation

    return FileSource(delimited_relation(files, layout, scratch), costly=True)
