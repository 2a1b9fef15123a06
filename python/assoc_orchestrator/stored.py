"""Read back the results of an earlier run, from a folder or a .duckdb file."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from assoc_orchestrator.engines.embedded import DATABASE_SUFFIXES, DuckDB
from assoc_orchestrator.errors import AssocError
from assoc_orchestrator.readers.result_files import result_select, summary_select
from assoc_orchestrator.templates import load_macros
from assoc_orchestrator.writers.output import name_prefix

_FORMAT_VERSION = 1


def stored_tables(
    engine: DuckDB, location: str | os.PathLike[str], name: str | None
) -> dict[str, str]:
    """Each stored table under its name without the prefix, with the types that it had.

    The relations are copies, which last until the engine closes.
    """
    path, prefix = Path(location).expanduser(), name_prefix(name)
    try:
        if path.is_file() and path.name.lower().endswith(DATABASE_SUFFIXES):
            return _database_tables(engine, path, prefix.lower())
        return _folder_tables(engine, path, prefix)
    except OSError as error:
        raise AssocError(f"Cannot read {error.filename or path}: {error.strerror}.") from error


def _database_tables(engine: DuckDB, path: Path, prefix: str) -> dict[str, str]:
    assoc = load_macros("duckdb")
    with engine.attached(path, writable=False) as catalog:
        listed = engine.read(
            "select database_name, table_name from duckdb_tables() where schema_name = 'main'"
            f" and comment = {assoc.quote_text(assoc.our_mark())}"
        )
        ours = [
            row["table_name"] for row in listed if assoc.quote_name(row["database_name"]) == catalog
        ]
        prefixes = [table.removesuffix("summary") for table in ours if table.endswith("summary")]
        if prefix not in prefixes:
            raise _no_results(path, prefix, prefixes)
        # The tables of "may" and of "may_north" both start with "may_".
        longer = tuple(other for other in prefixes if len(other) > len(prefix))
        selects = {
            table.removeprefix(prefix): f"select * from {catalog}.main.{assoc.quote_name(table)}"
            for table in ours
            if table.startswith(prefix) and not table.startswith(longer)
        }
        _check_version(path, engine.read(selects["summary"])[0])
        return {table: _copied(engine, select) for table, select in selects.items()}


def _folder_tables(engine: DuckDB, folder: Path, prefix: str) -> dict[str, str]:
    summary_file = folder / f"{prefix}summary.json"
    summary = _summary(summary_file)
    if not summary:
        others = [file.name for file in folder.glob("*summary.json") if _summary(file)]
        raise _no_results(folder, prefix, [file.removesuffix("summary.json") for file in others])
    _check_version(folder, summary)
    if "column_types" not in summary:
        raise AssocError(f"{summary_file} lacks its column types; mine the source again.")

    types = {
        table: _local_types(columns, summary["type_dialect"])
        for table, columns in summary["column_types"].items()
    }
    tables = {"summary": _copied(engine, summary_select(summary_file, types["summary"]))}
    for file in summary["files"]:
        path = folder / Path(file).name
        if not path.exists():
            raise AssocError(f"{path} is missing; put it back, or mine the source again.")
        table = path.name.removeprefix(prefix).partition(".")[0]
        tables[table] = _copied(engine, result_select(path, types[table], engine.scratch))
    return tables


def _summary(file: Path) -> dict[str, Any]:
    """What the file says, or nothing if it is absent or not ours."""
    try:
        summary = json.loads(file.read_bytes())
    except (FileNotFoundError, NotADirectoryError, ValueError):
        return {}
    return summary if isinstance(summary, dict) and "format_version" in summary else {}


def _local_types(columns: dict[str, str], dialect: str) -> dict[str, str]:
    if dialect == "duckdb":
        return columns
    from assoc_orchestrator.engines.download import local_type

    return {name: local_type(column_type, dialect) for name, column_type in columns.items()}


def _check_version(location: Path, summary: Mapping[str, Any]) -> None:
    if summary["format_version"] > _FORMAT_VERSION:
        raise AssocError(
            f"The results in {location} have format version {summary['format_version']}, which is"
            " newer than this program reads; upgrade assoc-rules."
        )


def _no_results(location: Path, prefix: str, prefixes: list[str]) -> AssocError:
    problem = f"{location} holds no results"
    if not prefixes:
        return AssocError(f"{problem}; give the folder or .duckdb file that a run had as `out`.")
    fixes = [
        f"give `stored_name` {other[:-1]}" if other else "leave out `stored_name`"
        for other in sorted(prefixes)
    ]
    which = f"named {prefix[:-1]}" if prefix else "without a name"
    return AssocError(f"{problem} {which}; {' or '.join(fixes)}.")


def _copied(engine: DuckDB, select: str) -> str:
    table = f"assoc_work_stored_{os.urandom(6).hex()}"
    engine.execute(f"create temporary table {table} as {select}")
    if not engine.is_private:
        engine.on_close.callback(engine.execute, f"drop table if exists {table}")
    return table
