"""Any warehouse, through a DB-API connection."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from typing import Any

from assoc_orchestrator.engines import Engine, Row
from assoc_orchestrator.errors import AssocError
from assoc_orchestrator.templates import load_macros


class Warehouse(Engine):
    def __init__(self, connection: Any, dialect: str, settings: Mapping[str, Any]) -> None:
        super().__init__()
        self.connection = connection
        self.dialect = dialect
        self._cursor: Any = None
        load_macros(dialect).check_engine()
        for name, value in settings.items():
            self.apply(name, str(value))

    def apply(self, name: str, value: str) -> None:
        raise AssocError(
            f"Set {name} on the connection or in the dbt profile, not with `engine_setting`."
        )

    def cursor(self) -> Any:
        return self.connection.cursor()

    @contextmanager
    def _running(self, sql: str) -> Iterator[Any]:
        """A cursor on which the statement has run."""
        with self.plain_errors(), self.transaction(), closing(self.cursor()) as cursor:
            self._cursor = cursor
            cursor.execute(sql)
            yield cursor

    def execute(self, sql: str) -> None:
        with self._running(sql):
            pass

    def read(self, sql: str) -> list[Row]:
        with self._running(sql) as cursor:
            rows = cursor.fetchall()
            names = [column[0] for column in cursor.description]
            # The user may have set the connection to give rows as dicts.
            values = (row.values() if isinstance(row, Mapping) else row for row in rows)
            return [dict(zip(names, row, strict=True)) for row in values]

    def cancel(self) -> None:
        # DB-API has no way to cancel. Most drivers add one to the connection or to the cursor.
        for holder in (self.connection, self._cursor):
            with suppress(Exception):
                holder.cancel()
