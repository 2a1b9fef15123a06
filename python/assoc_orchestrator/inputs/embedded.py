"""Sources that DuckDB reads: files, frames, and the tables of a database."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from assoc_orchestrator.engines.embedded import DuckDB, is_database_name
from assoc_orchestrator.inputs import Source
from assoc_orchestrator.inputs.readers import file_source
from assoc_orchestrator.inputs.readers.files import STANDARD_INPUT
from assoc_orchestrator.runtime.engine import Row
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.runtime.templates import load_macros


@contextmanager
def open_embedded(
    engine: DuckDB, source: Any, wanted: list[str], options: Mapping[str, Any]
) -> Iterator[Source]:
    table = options.get("table")
    path = os.fspath(source) if isinstance(source, str | os.PathLike) else None
    if isinstance(source, duckdb.DuckDBPyConnection):
        yield _table_source(engine, None, table, "The connection")
    elif options.get("dbt_project") is not None and not _is_local(path):
        yield _table_source(engine, None, table or path, "The dbt target")
    elif path and is_database_name(path):
        file = Path(path).expanduser()
        if not file.is_file():
            raise AssocError(f"There is no file {path}.")
        with engine.attached(file, writable=False) as catalog:
            yield _table_source(engine, catalog, table, path)
    elif table:
        raise AssocError("`table` names a table in a .duckdb file or a connection; leave it out.")
    elif path is not None:
        found = file_source(path, wanted=wanted, scratch=engine.scratch, **options)
        name = STANDARD_INPUT if path == "-" else path
        yield {
            "relation": found.relation,
            "name": name,
            "costly": found.costly,
            "has_empty_rows": found.costly,
            "has_text_marks": found.costly and options.get("shape") == "rows",
        }
    elif isinstance(source, list | tuple):
        from assoc_orchestrator.inputs.frames import lists_relation

        yield {"relation": lists_relation(source, engine.scratch), "name": "list", "costly": True}
    else:
        with _registered(engine, source) as view:
            yield {"relation": view, "name": type(source).__name__, "costly": True}


def _is_local(path: str | None) -> bool:
    return path == "-" or bool(path and Path(path).exists())


def _table_source(engine: DuckDB, catalog: str | None, wanted: str | None, holder: str) -> Source:
    quote = load_macros(engine.dialect).quote_name
    tables = engine.read(
        "select table_catalog, table_schema, table_name, table_type from information_schema.tables"
        " where table_name not like 'assoc_work_%'"
        # Where a name is ambiguous, this is the order in which DuckDB itself would look.
        " order by table_catalog <> 'temp', table_catalog <> current_database(),"
        " table_schema <> current_schema(), table_name"
    )
    tables = [table for table in tables if catalog in (None, quote(table["table_catalog"]))]
    matches = [table for table in tables if wanted is None or wanted.lower() in _spellings(table)]
    if not matches or (wanted is None and len(matches) > 1):
        names = ", ".join(_short_name(table) for table in tables) or "none"
        problem = f"has no table {wanted}" if wanted else "needs `table` to name the table to read"
        raise AssocError(f"{holder} {problem}; its tables are: {names}.")

    return {
        "relation": ".".join(quote(part) for part in _parts(matches[0])),
        "name": _short_name(matches[0]),
        "costly": matches[0]["table_type"] == "VIEW",
    }


def _parts(table: Row) -> list[str]:
    return [table["table_catalog"], table["table_schema"], table["table_name"]]


def _spellings(table: Row) -> set[str]:
    catalog, schema, name = (part.lower() for part in _parts(table))
    return {name, f"{schema}.{name}", f"{catalog}.{name}", f"{catalog}.{schema}.{name}"}


def _short_name(table: Row) -> str:
    return ".".join(_parts(table)[2 if table["table_schema"] == "main" else 1 :])


@contextmanager
def _registered(engine: DuckDB, frame: Any) -> Iterator[str]:
    """A pandas, Polars or Arrow table as a view, without a copy."""
    from assoc_orchestrator.inputs.frames import plain_arrow, plain_pandas, plain_polars

    library = type(frame).__module__.partition(".")[0]
    if hasattr(frame, "to_frame"):
        frame = frame.to_frame(frame.name or "items")
    if library == "pandas" and hasattr(frame, "columns"):
        if any(name is not None and name not in frame.columns for name in frame.index.names):
            frame = frame.reset_index()
        frame = plain_pandas(frame)
        # The type of an object column is otherwise guessed from a sample of its rows.
        engine.execute(f"set pandas_analyze_sample = {len(frame) + 1}")
    elif isinstance(frame, duckdb.DuckDBPyRelation):
        frame = plain_arrow(frame.to_arrow_table())
    elif library == "polars" and hasattr(frame, "collect_schema"):
        frame = plain_polars(frame)
    elif hasattr(frame, "__arrow_c_stream__"):
        frame = plain_arrow(frame)
    else:
        raise AssocError(
            "The data must be a path, a list of baskets, a pandas, Polars or Arrow table, or a"
            f" connection, but is a {type(frame).__name__}."
        )
    view = f"assoc_frame_{os.urandom(4).hex()}"
    try:
        engine.connection.register(view, frame)
    except duckdb.Error as error:
        raise AssocError(f"The table cannot be read: {str(error).splitlines()[0]}") from error
    try:
        yield view
    finally:
        engine.connection.unregister(view)
