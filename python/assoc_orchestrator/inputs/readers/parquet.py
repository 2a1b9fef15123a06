"""Read Parquet files as one relation. DuckDB reads them in place."""

import os
from collections.abc import Sequence
from pathlib import Path

from assoc_orchestrator.engines.embedded import read_once
from assoc_orchestrator.engines.scans import file_call, scan
from assoc_orchestrator.inputs.readers.files import check_wanted
from assoc_orchestrator.inputs.readers.header import case_proof
from assoc_orchestrator.inputs.readers.layout import Layout
from assoc_orchestrator.runtime.templates import load_macros


def parquet_relation(pattern: str, files: Sequence[Path], layout: Layout) -> str:
    """Columns are matched by name. Folders named key=value give text columns."""
    relation = file_call("read_parquet", files, union_by_name=True, hive_types_autocast=False)
    if files == [Path(os.path.expanduser(pattern))]:  # noqa: PTH111
        # A folder above a named file must not override one of the file's columns.
        relation = scan("parquet", files)
    names_items = layout.shape in ("onehot", "table")
    if len(files) > 1 or names_items:
        check_wanted(columns := _stored_columns(files), layout.wanted)
        names, *others = columns.values()
        # DuckDB would read the columns Tea and tea as Tea and tea_1.
        if names_items and all(other == names for other in others) and case_proof(names) != names:
            aliases = ", ".join(map(load_macros("duckdb").quote_name, case_proof(names)))
            return f"(select * from {relation} as stored_rows({aliases}))"
    return relation


def _stored_columns(files: Sequence[Path]) -> dict[Path, list[str]]:
    """The columns among a schema's fields, each of which is followed by its children."""
    columns: dict[Path, list[str]] = {}
    fields = read_once(
        f"select file_name, name, num_children from {file_call('parquet_schema', files)}"
        " where column_id > 0 order by file_name, column_id"
    )
    inner = 0
    for file, name, children in fields:
        if not inner:
            columns.setdefault(Path(file), []).append(name)
        inner = max(inner - 1, 0) + (children or 0)
    return columns
