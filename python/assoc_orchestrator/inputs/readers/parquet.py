"""Read Parquet files as one relation. DuckDB reads them in place."""

import os
from collections.abc import Sequence
from pathlib import Path

import duckdb

from assoc_orchestrator.engines.embedded import read_once
from assoc_orchestrator.engines.read_errors import explain_read_error
from assoc_orchestrator.engines.scans import parquet_scan, sql_paths
from assoc_orchestrator.inputs.readers.files import check_wanted
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.runtime.templates import load_macros


def parquet_relation(pattern: str, files: Sequence[Path], wanted: Sequence[str]) -> str:
    """Columns are matched by name. Folders named key=value give text columns."""
    if len(files) > 1:
        check_wanted(_stored_columns(files), wanted)
    elif files[0] == Path(os.path.expanduser(pattern)):  # noqa: PTH111
        # A folder above a named file must not override one of the file's columns.
        return parquet_scan(files)
    return f"read_parquet({sql_paths(files)}, union_by_name = true, hive_types_autocast = false)"


def case_proof_relation(relation: str, files: Sequence[Path]) -> str:
    """DuckDB would read the columns Tea and tea as Tea and tea_1."""
    from assoc_orchestrator.inputs.readers.header import case_proof

    names, *others = _stored_columns(files).values()
    if any(other != names for other in others) or (proof := case_proof(names)) == names:
        return relation
    aliases = ", ".join(map(load_macros("duckdb").quote_name, proof))
    return f"(select * from {relation} as stored_rows({aliases}))"


def _stored_columns(files: Sequence[Path]) -> dict[Path, list[str]]:
    query = f"""
        select file_name, list((name, coalesce(num_children, 0)) order by column_id)
        from parquet_schema({sql_paths(files)})
        where column_id > 0 group by file_name order by file_name
    """
    try:
        schemas = read_once(query)
    except duckdb.Error as error:
        raise AssocError(explain_read_error(str(error)) or str(error)) from error
    return {Path(file): _outermost(fields) for file, fields in schemas}


def _outermost(fields: Sequence[tuple[str, int]]) -> list[str]:
    """The columns among a schema's fields, each of which is followed by its children."""
    names, inner = [], 0
    for name, children in fields:
        if not inner:
            names.append(name)
        inner = max(inner - 1, 0) + children
    return names
