"""PostgreSQL, through psycopg 2 or 3."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import Any

from assoc_orchestrator.engines.dbapi import Warehouse
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.runtime.templates import load_macros

_IDLE = 0
# What to do about an error, by its SQLSTATE.
_FIXES = {
    "42501": "ask for that privilege, or connect as another user",
    "3F000": "create it first",
    "2BP01": "drop the views on the earlier results, or write the new ones elsewhere",
    "25006": "work tables need a session that can write, so use no replica",
    "25P02": "roll your transaction back first",
}


class Postgres(Warehouse):
    has_transactions = True

    def cursor(self) -> Any:
        cursor = self.connection.cursor()
        if type(self.connection).__module__.startswith("psycopg2"):
            from psycopg2.extras import register_uuid

            # It would hand over an array of UUIDs as one text.
            register_uuid(conn_or_curs=cursor)
        return cursor

    def failure(self, error: object) -> AssocError:
        message = str(super().failure(error)).rstrip(".")
        state = getattr(getattr(error, "diag", None), "sqlstate", "")
        if self.connection.closed:
            reason = message.partition(": ")[2]
            return AssocError(f"The connection to PostgreSQL is lost ({reason}); connect again.")
        return AssocError(f"{message}; {_FIXES[state]}." if state in _FIXES else f"{message}.")

    @contextmanager
    def pinned(self) -> Iterator[None]:
        assoc = load_macros(self.dialect)
        wanted = assoc.pinned_settings() | dict(self.settings)
        # Within the user's transaction the changes are local to it, or else restoring a value from
        # their `set local` would make it last.
        is_local = self.connection.info.transaction_status != _IDLE

        def setting(values: dict[str, Any]) -> str:
            return "select " + ", ".join(
                f"set_config({assoc.quote_text(name)}, {assoc.quote_text(str(value))}, {is_local})"
                for name, value in values.items()
            )

        with ExitStack() as undo:
            if wanted:
                cells = (f"current_setting({assoc.quote_text(name)})" for name in wanted)
                (found,) = self.read(f"select array[{', '.join(cells)}] as settings")
                self.execute(setting(wanted))
                before = dict(zip(wanted, found["settings"], strict=True))
                undo.callback(self.clean_up, setting(before))
            yield

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Work that the user has begun is neither committed nor lost: ours is a savepoint in it."""
        if self.connection.info.transaction_status != _IDLE:
            begin, commit = "savepoint assoc", "release savepoint assoc"
            rollback = f"rollback to savepoint assoc; {commit}"
        elif self.connection.autocommit:
            begin, commit, rollback = "begin", "commit", "rollback"
        else:
            # The driver begins a transaction by itself, and must be the one to end it.
            begin, commit, rollback = "select 1", None, None
        self._send(begin)
        try:
            yield
        except BaseException:
            with suppress(Exception):
                self._send(rollback) if rollback else self.connection.rollback()
            raise
        with self.plain_errors():
            self._send(commit) if commit else self.connection.commit()

    def _send(self, sql: str) -> None:
        with self.plain_errors(), closing(self.connection.cursor()) as cursor:
            cursor.execute(sql)

    def json_lines(self, sql: str) -> Iterator[str]:
        """The server makes the JSON, and a cursor keeps all but a batch of it there."""
        select = f"select cast(to_json(result) as text) as line from ({sql}) as result"
        with self.transaction():
            self.execute(f"declare assoc_rows no scroll cursor for {select}")
            while rows := self.read("fetch 20000 from assoc_rows"):
                yield from (row["line"] for row in rows)
            self.execute("close assoc_rows")
