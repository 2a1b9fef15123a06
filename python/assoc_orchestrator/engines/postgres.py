"""PostgreSQL, through psycopg 2 or 3."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from assoc_orchestrator.engines.dbapi import Warehouse
from assoc_orchestrator.templates import load_macros

_IDLE = 0


class Postgres(Warehouse):
    has_transactions = True

    def apply(self, name: str, value: str) -> None:
        quote = load_macros(self.dialect).quote_text
        (before,) = self.read(f"select current_setting({quote(name)}) as value")
        self.execute(f"select set_config({quote(name)}, {quote(value)}, false)")
        restore = f"select set_config({quote(name)}, {quote(before['value'])}, false)"
        self.on_close.callback(self.execute, restore)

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
