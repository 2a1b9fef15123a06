"""Read back the results of an earlier run, from a folder or a .duckdb file."""

import os
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from assoc_orchestrator.engines.embedded import DATABASE_SUFFIXES, DuckDB
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.runtime.templates import load_macros
from assoc_orchestrator.storage.folder import read_summary, summary_files
from assoc_orchestrator.storage.output import name_prefix
from assoc_orchestrator.storage.result_files import result_select, summary_select
from assoc_orchestrator.storage.staging import turn


def stored_tables(
    engine: DuckDB,
    location: str | os.PathLike[str],
    name: str | None,
    kinds: Sequence[str] = ("summary",),
) -> dict[str, str]:
    """Each stored table of these kinds under its name without the prefix, with its first types.

    The relations last until the engine closes.
    """
    path, prefix = Path(location).expanduser(), name_prefix(name)
    try:
        if path.is_file() and path.name.lower().endswith(DATABASE_SUFFIXES):
            return _database_tables(engine, path, name, kinds)
        found: dict[str, str] = {}
        # This waits for a run that is replacing the results, and undoes the swap of a killed one.
        with turn(path) if path.is_dir() else nullcontext():
            for kind in kinds:
                found |= _folder_tables(engine, path, prefix, kind)
        if found:
            return found
        files = [
            file.name.removesuffix("summary.json")
            for file in path.glob("*summary.json")
            if "itemsets" in read_summary(file).get("column_types", [])
        ]
        raise _no_results(path, prefix, files)
    except OSError as error:
        raise AssocError(f"Cannot read {error.filename or path}: {error.strerror}.") from error


def _database_tables(
    engine: DuckDB, path: Path, name: str | None, kinds: Sequence[str]
) -> dict[str, str]:
    assoc, prefix = load_macros("duckdb"), name_prefix(name).lower()
    with engine.attached(path, writable=False) as catalog:
        names = [row["table_name"] for row in engine.read(assoc.list_tables(f"{catalog}.main"))]
        found = assoc.stored_names(names, name, kinds)
        # A newer format may have other tables, so its summary must speak first.
        summaries = {prefix + kind for kind in kinds} | {
            found[kind] for kind in found.keys() & kinds
        }
        for table in summaries.intersection(names):
            for summary in engine.read(f"from {catalog}.main.{table} limit 1"):
                check_version(path, summary)
        if not found:
            prefixes = [
                table.removesuffix("summary")
                for table in names
                if table.endswith("summary") and table.replace("summary", "itemsets") in names
            ]
            raise _no_results(path, prefix, prefixes)
        return {
            ours: _copied(engine, f"select * from {catalog}.main.{theirs}")
            for ours, theirs in found.items()
        }


def _folder_tables(engine: DuckDB, folder: Path, prefix: str, kind: str) -> dict[str, str]:
    for summary_file in (folder / file for file in summary_files(prefix, kind)):
        if summary := read_summary(summary_file):
            check_version(folder, summary)
            if kind in summary.get("column_types", []):
                break
    else:
        return {}

    types = {
        table: _local_types(columns, summary["type_dialect"])
        for table, columns in summary["column_types"].items()
    }
    tables = {kind: _copied(engine, summary_select(summary_file, types[kind]))}
    for file in summary["files"]:
        path = folder / Path(file).name
        if not path.exists():
            raise AssocError(f"{path} is missing; put it back, or mine the source again.")
        table = path.name.removeprefix(prefix).partition(".")[0]
        select = result_select(path, types[table], engine.scratch)
        # Exceptions may run to many millions, of which a report reads a few.
        tables[table] = f"({select})" if table == "exceptions" else _copied(engine, select)
    return tables


def _local_types(columns: dict[str, str], dialect: str) -> dict[str, str]:
    if dialect == "duckdb":
        return columns
    from assoc_orchestrator.engines.download import local_type

    return {name: local_type(column_type, dialect) for name, column_type in columns.items()}


def check_version(location: Path, summary: Mapping[str, Any]) -> None:
    assoc, version = load_macros("duckdb"), summary.get("format_version", 0)
    if version > assoc.format_version():
        raise AssocError(assoc.too_new_message(location, version))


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
