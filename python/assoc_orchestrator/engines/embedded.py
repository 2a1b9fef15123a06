"""DuckDB: a private in-memory database, or the user's own connection."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import duckdb

from assoc_orchestrator.engines import Engine, Row
from assoc_orchestrator.errors import AssocError
from assoc_orchestrator.readers import explain_read_error
from assoc_orchestrator.templates import load_macros

if TYPE_CHECKING:
    import pandas
    import pyarrow


class DuckDB(Engine):
    dialect = "duckdb"

    def __init__(self, connection: duckdb.DuckDBPyConnection | None = None) -> None:
        self._lent = connection is not None
        self._catalogs: dict[Path, str] = {}
        self.connection = connection or duckdb.connect(
            config={"preserve_insertion_order": False, "temp_directory": str(self.scratch())}
        )
        if not self._lent:
            self.execute("set enable_progress_bar = false")

    @cached_property
    def _scratch(self) -> tempfile.TemporaryDirectory[str]:
        return tempfile.TemporaryDirectory(prefix="assoc-")

    def scratch(self) -> Path:
        """A folder that only this user can read, and that goes when the engine closes."""
        return Path(self._scratch.name)

    def execute(self, sql: str) -> None:
        with self._plain_errors():
            self.connection.execute(sql)

    def read(self, sql: str) -> list[Row]:
        with self._plain_errors():
            cursor = self.connection.execute(sql)
            names = [column[0] for column in cursor.description]
            return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]

    def to_arrow(self, sql: str) -> "pyarrow.Table":
        with self._plain_errors():
            return self.connection.sql(sql).to_arrow_table()

    def to_pandas(self, sql: str) -> "pandas.DataFrame":
        with self._plain_errors():
            return self.connection.sql(sql).df()

    @contextmanager
    def attached(self, path: Path, *, writable: bool) -> Iterator[str]:
        """A database file as a catalog. Letting go of it soon lets other programs open it."""
        path = path.resolve()
        for database in self.read("select database_name, path from duckdb_databases()"):
            if database["path"] and Path(database["path"]).resolve() == path:
                yield str(database["database_name"])
                return
        catalog = f"assoc_file_{len(self._catalogs)}"
        self._catalogs[path] = catalog
        mode = "read_write" if writable else "read_only"
        file = load_macros(self.dialect).quote_text(str(path))
        self.execute(f"attach {file} as {catalog} (type duckdb, {mode})")
        try:
            yield catalog
        finally:
            self.execute(f"detach {catalog}")

    def cancel(self) -> None:
        self.connection.interrupt()

    def close(self) -> None:
        if not self._lent:
            self.connection.close()
        if "_scratch" in vars(self):
            self._scratch.cleanup()

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except duckdb.Error as error:
            raise AssocError(_explain(error)) from error


def _explain(error: duckdb.Error) -> str:
    text = str(error)
    return explain_read_error(text) or f"DuckDB failed: {text.splitlines()[0]}"
