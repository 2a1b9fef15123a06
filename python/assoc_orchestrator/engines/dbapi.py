"""Any warehouse, through a DB-API connection."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from typing import TYPE_CHECKING, Any

from assoc_orchestrator.runtime.engine import Engine, Row
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.runtime.templates import load_macros

if TYPE_CHECKING:
    import pyarrow

# The type codes whose values a driver gives as JSON text: VARIANT, OBJECT and ARRAY, and SUPER.
_JSON_TYPES = {"snowflake": (5, 9, 10), "redshift": (4000,)}


class Warehouse(Engine):
    def __init__(self, connection: Any, dialect: str, settings: Mapping[str, Any]) -> None:
        super().__init__(connection)
        self.connection = connection
        self.dialect = dialect
        self._cursor: Any = None
        load_macros(dialect).check_engine()
        self.settings = settings

    @contextmanager
    def pinned(self) -> Iterator[None]:
        for name in self.settings:
            raise AssocError(
                f"Set {name} on the connection or in the dbt profile, not with `engine_setting`."
            )
        yield

    def cursor(self) -> Any:
        return self.connection.cursor()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Redshift's driver begins a transaction by itself, and loses what is not committed."""
        if getattr(self.connection, "autocommit", True):
            yield
            return
        try:
            yield
        except BaseException:
            # Until then the connection would refuse every statement, the clean-up too.
            with suppress(Exception):
                self.connection.rollback()
            raise
        with self.plain_errors():
            self.connection.commit()

    @contextmanager
    def _running(self, sql: str) -> Iterator[Any]:
        """A cursor on which the statement has run."""
        with self.plain_errors(), self.transaction(), closing(self.cursor()) as cursor:
            self._cursor = cursor
            cursor.execute(sql)
            yield cursor

    def execute(self, sql: str) -> None:
        with self._running(sql) as cursor:
            # Trino's driver returns early, and closing its cursor would cancel the statement.
            if self.dialect == "trino":
                cursor.fetchall()

    def read(self, sql: str) -> list[Row]:
        with self._running(sql) as cursor:
            rows = cursor.fetchall()
            names = [self.column_name(column[0], sql) for column in cursor.description]
            types = [column[1] for column in cursor.description]
            # The user may have set the connection to give rows as dicts.
            values = (row.values() if isinstance(row, Mapping) else row for row in rows)
            named = [dict(zip(names, row, strict=True)) for row in values]
        for name, type_code in zip(names, types, strict=True):
            for row in named if type_code in _JSON_TYPES.get(self.dialect, ()) else ():
                if isinstance(row[name], str):
                    row[name] = json.loads(row[name])
        return named

    def column_name(self, reported: str, sql: str) -> str:
        """Snowflake reports unquoted names in upper case, and Trino describes even quoted ones
        in lower case. Those that we do not quote are all lower case."""
        if self.dialect not in ("snowflake", "trino"):
            return reported
        quoted = re.escape(reported.replace('"', '""'))
        alias = re.search(f'as "({quoted})"', sql, re.IGNORECASE if self.dialect == "trino" else 0)
        if alias:
            return alias[1].replace('""', '"')
        return reported.lower() if reported.isupper() else reported

    def to_arrow(self, sql: str) -> pyarrow.Table:
        from assoc_orchestrator.engines.download import downloaded

        with downloaded(self, {"result": f"({sql})"}) as (local, tables):
            return local.to_arrow(f"select * from {tables['result']}")

    def cancel(self) -> None:
        # DB-API has no way to cancel. Most drivers add one to the connection or to the cursor.
        for holder in (self.connection, self._cursor):
            with suppress(Exception):
                holder.cancel()
