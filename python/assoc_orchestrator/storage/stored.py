"""Read back the results of an earlier run, from a folder or a .duckdb file."""

import os
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from assoc_orchestrator.engines.embedded import DuckDB, is_database_name
from assoc_orchestrator.engines.scans import scan
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.runtime.templates import load_macros
from assoc_orchestrator.storage.folder import read_summary, summary_files
from assoc_orchestrator.storage.output import name_prefix
from assoc_orchestrator.storage.result_files import result_select
from assoc_orchestrator.storage.staging import turn


def stored_tables(
    engine: DuckDB,
    location: str | os.PathLike[str],
    name: str | None,
    kinds: Sequence[str] = ("summary",),
) -> dict[str, str]:
    """Each stored table of these kinds, by its name without the prefix, with its original types.

    The tables are copies, which last until the engine closes. In a database file they come from
    the schema main, or else from the only schema that has results.
    """
    path = Path(location).expanduser()
    try:
        if not is_database_file(path):
            return _in_folder(engine, path, name_prefix(name), kinds)
        with engine.attached(path, writable=False) as catalog:
            found = results_by_schema(engine, catalog, path, name, kinds)
            if len(found) > 1 and "main" not in found:
                raise AssocError(
                    f"{path} holds results in {' and '.join(found)}; name one of those schemas"
                    " instead of the file, with a connection or `dbt_project`."
                )
            tables = found.get("main") or next(iter(found.values()))
            check_versions(engine, path, tables, kinds)
            return {table: _copied(engine, f"from {tables[table]}") for table in tables}
    except OSError as error:
        raise AssocError(f"Cannot read {error.filename or path}: {error.strerror}.") from error


def is_database_file(path: Path) -> bool:
    return is_database_name(path) and path.is_file()


def results_by_schema(
    engine: DuckDB, catalog: str, path: Path, name: str | None, kinds: Sequence[str]
) -> dict[str, dict[str, str]]:
    """The result tables in each schema of an attached file. A file without any is refused."""
    assoc, prefix = load_macros("duckdb"), name_prefix(name).lower()
    schemas = {
        row["schema_name"]: row["table_names"]
        for row in engine.read(assoc.tables_by_schema(catalog))
    }

    def relations(schema: str, tables: Mapping[str, str]) -> dict[str, str]:
        place = f"{catalog}.{assoc.quote_name(schema)}"
        return {ours: f"{place}.{theirs}" for ours, theirs in tables.items()}

    found = {
        schema: relations(schema, tables)
        for schema, names in schemas.items()
        if (tables := assoc.stored_names(names, name, kinds))
    }
    if found:
        return found
    # A newer format may have other tables, so its version is the likelier cause.
    for schema, names in schemas.items():
        summaries = {kind: prefix + kind for kind in kinds if prefix + kind in names}
        check_versions(engine, path, relations(schema, summaries), kinds)
    prefixes = {
        table.removesuffix("summary")
        for names in schemas.values()
        for table in names
        if table.endswith("summary") and table.replace("summary", "itemsets") in names
    }
    raise _no_results(path, prefix, prefixes)


def check_versions(
    engine: DuckDB, path: Path, tables: Mapping[str, str], kinds: Sequence[str]
) -> None:
    """Refuse results whose summaries have a newer format than this release reads."""
    for kind in tables.keys() & kinds:
        for summary in engine.read(f"from {tables[kind]} limit 1"):
            _check_version(path, summary)


def _in_folder(engine: DuckDB, folder: Path, prefix: str, kinds: Sequence[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    # This waits for a run that is replacing the results, and undoes the swap of a killed one.
    with turn(folder) if folder.is_dir() else nullcontext():
        for kind in kinds:
            found |= _folder_tables(engine, folder, prefix, kind)
    if found:
        return found
    prefixes = {
        file.name.removesuffix("summary.json")
        for file in folder.glob("*summary.json")
        if "itemsets" in read_summary(file).get("column_types", [])
    }
    raise _no_results(folder, prefix, prefixes)


def _folder_tables(engine: DuckDB, folder: Path, prefix: str, kind: str) -> dict[str, str]:
    for summary_file in (folder / file for file in summary_files(prefix, kind)):
        if summary := read_summary(summary_file):
            _check_version(folder, summary)
            if kind in summary.get("column_types", []):
                break
    else:
        return {}

    types = {
        table: _local_types(columns, summary["type_dialect"])
        for table, columns in summary["column_types"].items()
    }
    tables = {kind: _copied(engine, f"from {scan('json', [summary_file], columns=types[kind])}")}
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


def _check_version(location: Path, summary: Mapping[str, Any]) -> None:
    assoc, version = load_macros("duckdb"), summary.get("format_version", 0)
    if version > assoc.format_version():
        raise AssocError(assoc.too_new_message(location, version))


def _no_results(location: Path, prefix: str, prefixes: set[str]) -> AssocError:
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
