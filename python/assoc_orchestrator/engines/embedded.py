"""DuckDB: a private in-memory database, or the user's own connection."""

import os
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import duckdb

from assoc_orchestrator.engines import head_start
from assoc_orchestrator.engines.read_errors import explain_read_error
from assoc_orchestrator.runtime.engine import Engine, Row
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.runtime.interrupts import interruptible
from assoc_orchestrator.runtime.scratch import scratch_folder
from assoc_orchestrator.runtime.templates import load_macros

if TYPE_CHECKING:
    import pandas
    import pyarrow


def is_database_name(path: str | Path) -> bool:
    return str(path).lower().endswith((".duckdb", ".ddb", ".db"))


class DuckDB(Engine):
    dialect = "duckdb"
    has_transactions = True
    #: A process that is about to end sets this to a list, in which private databases then stay
    #: open. The system frees their memory quicker than DuckDB would.
    left_open: ClassVar[list[duckdb.DuckDBPyConnection] | None] = None

    def __init__(
        self, connection: duckdb.DuckDBPyConnection | None = None, settings: Mapping[str, Any] = {}
    ) -> None:
        self.is_private = connection is None
        if settings and not self.is_private:
            raise AssocError(
                "Your connection keeps its own settings; set them there, and leave out"
                " `memory_limit`, `threads` and `engine_setting`."
            )
        # A private database has no user but this engine.
        super().__init__(connection or self)
        self.connection = connection or self._connect(settings)
        if self.is_private and self.left_open is not None:
            self.left_open.append(self.connection)
        elif self.is_private:
            self.on_close.callback(self.connection.close)

    def _connect(self, settings: Mapping[str, Any]) -> duckdb.DuckDBPyConnection:
        assoc = load_macros(self.dialect)
        # The first queries leave Python free to load the macros of the later ones.
        threading.Thread(target=assoc.preload).start()
        with self.plain_errors():
            connection = head_start.new_database()
            connection.execute(
                f"set temp_directory = {assoc.quote_text(str(self.scratch()))};"
                " set global preserve_insertion_order = false"
            )
            _hide_progress_bar(connection)
            if "memory_limit" not in settings:
                connection.execute(f"set memory_limit = '{_safe_memory(connection)}B'")
        for name, value in settings.items():
            try:
                connection.execute(f"set {assoc.quote_name(name)} = {assoc.quote_text(str(value))}")
            except duckdb.Error as error:
                reason = str(error).splitlines()[0].partition("Error: ")[2]
                raise AssocError(f"DuckDB refuses the setting {name}: {reason}") from None
        return connection

    @cached_property
    def _scratch(self) -> Path:
        return self.on_close.enter_context(scratch_folder())

    def scratch(self) -> Path:
        """A folder that only this user can read, and that goes when the engine closes."""
        return self._scratch

    def execute(self, sql: str) -> None:
        with self.plain_errors():
            self.connection.execute(sql)

    def read(self, sql: str) -> list[Row]:
        with self.plain_errors():
            cursor = self.connection.execute(sql)
            names = [column[0] for column in cursor.description]
            return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]

    def to_arrow(self, sql: str) -> pyarrow.Table:
        with self.plain_errors():
            return self.connection.sql(sql).to_arrow_table()

    def to_pandas(self, sql: str) -> pandas.DataFrame:
        with self.plain_errors():
            return self.connection.sql(sql).df()

    @contextmanager
    def attached(self, path: Path, *, writable: bool) -> Iterator[str]:
        """A database file as a catalog. Other programs can open it again after the block."""
        path = path.resolve()
        for database in self.read("select database_name, path from duckdb_databases()"):
            if database["path"] and Path(database["path"]).resolve() == path:
                yield load_macros(self.dialect).quote_name(database["database_name"])
                return
        catalog = f'"assoc_file_{os.urandom(4).hex()}"'
        self.attach(path, catalog, writable=writable)
        try:
            yield catalog
        finally:
            self.execute(f"detach {catalog}")

    def attach(self, path: Path, catalog: str, *, writable: bool) -> None:
        mode = "read_write" if writable else "read_only"
        file = load_macros(self.dialect).quote_text(str(path))
        self.execute(f"attach {file} as {catalog} (type duckdb, {mode})")

    def is_in_transaction(self) -> bool:
        """Only within a transaction do two statements have the same id."""
        return self.read("select txid_current()") == self.read("select txid_current()")

    def cancel(self) -> None:
        self.connection.interrupt()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if self.is_in_transaction():
            yield
            return
        self.execute("begin")
        try:
            yield
            self.execute("commit")
        except BaseException:
            with suppress(AssocError):
                self.execute("rollback")
            raise

    @contextmanager
    def plain_errors(self) -> Iterator[None]:
        try:
            yield
        except duckdb.Error as error:
            raise self.failure(error) from error

    def failure(self, error: object) -> AssocError:
        return AssocError(_explain(error))


def _safe_memory(connection: duckdb.DuckDBPyConnection) -> int:
    """Half of the machine or container. DuckDB would take 80%, and it can overshoot."""
    query = "select parse_formatted_bytes(current_setting('memory_limit')) * 5 // 8"
    memory: int = connection.execute(query).fetchall()[0][0]
    if sys.platform != "win32":
        import resource

        # A cap on address space, as from ulimit -v, also counts memory that is only reserved.
        if (cap := resource.getrlimit(resource.RLIMIT_AS)[0]) != resource.RLIM_INFINITY:
            return min(memory, cap // 3)
    return memory


def _explain(error: object) -> str:
    text = str(error)
    if "max_temp_directory_size" in text or "No space left" in text or "quota exceeded" in text:
        return (
            "The disk is full; free some space, or move `out` or the temporary folder (TMPDIR) to"
            f" a larger disk. DuckDB said: {text.splitlines()[0]}"
        )
    if isinstance(error, duckdb.OutOfMemoryException):
        return "DuckDB ran out of memory; raise `memory_limit`, or lower `threads`."
    return explain_read_error(text) or f"DuckDB failed: {text.splitlines()[0]}"


def read_once(sql: str) -> list[tuple[Any, ...]]:
    """Run one query on a database of its own."""
    with duckdb.connect() as connection:
        _hide_progress_bar(connection)
        try:
            return interruptible(lambda: connection.execute(sql).fetchall(), connection.interrupt)
        except duckdb.Error as error:
            raise AssocError(_explain(error)) from error


def _hide_progress_bar(connection: duckdb.DuckDBPyConnection) -> None:
    # In a notebook without ipywidgets the bar is off, and DuckDB refuses even to turn it off.
    with suppress(duckdb.InvalidInputException):
        connection.execute("set enable_progress_bar = false")
