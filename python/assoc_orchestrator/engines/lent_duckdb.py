"""A DuckDB connection that the user lends us, and gets back as it was."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb

from assoc_orchestrator.engines.embedded import DuckDB
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.runtime.templates import load_macros

# A run changes these settings for speed.
_TUNED = ("preserve_insertion_order", "enable_optimizer")
_POLICY = "current_transaction_invalidation_policy"


class LentDuckDB(DuckDB):
    _in_users_transaction = False

    def check_where(self, source: dict[str, Any]) -> None:
        if not self._in_users_transaction:
            return
        trial = load_macros(self.dialect).where_failures(source)
        # try() takes no subquery or volatile function. Any other such error will come again.
        with self.plain_errors(), suppress(duckdb.BinderException):
            if self.connection.execute(trial).fetchall():
                raise AssocError(
                    "`where` cannot be evaluated on every row; check that it compares and casts"
                    " each column as the type of its values."
                )

    def has_pending_result(self) -> bool:
        """Unlike execute, which would discard such a result, a relation refuses to run."""
        with suppress(duckdb.Error):
            try:
                self.connection.sql("select 1").fetchall()
            except duckdb.ResourceInUseException:
                return True
        return False

    @contextmanager
    def pinned(self) -> Iterator[None]:
        assoc = load_macros(self.dialect)
        wanted = assoc.pinned_settings()
        names = ", ".join(map(assoc.quote_text, [*wanted, *_TUNED, _POLICY, "lock_configuration"]))
        rows = self.read(
            f"select name, value, scope from duckdb_settings() where name in ({names})"
        )
        found = {row["name"]: row for row in assoc.plain_rows(rows)}
        if found["lock_configuration"]["value"] == "true":
            raise AssocError(
                "A run changes a few settings until it returns; use a connection without"
                " lock_configuration."
            )
        changed = [name for name in wanted if found[name]["value"] != wanted[name]]
        pins = [f"set session {name} = '{wanted[name]}'" for name in changed]
        undo = [
            f"set session {name} = {assoc.quote_text(found[name]['value'])}"
            if found[name]["scope"] == "LOCAL"
            else f"reset session {name}"
            for name in (*changed, *_TUNED)
        ]
        self._in_users_transaction = self.is_in_transaction()
        if self._in_users_transaction:
            # DuckDB has no savepoints, and by default even a misspelt name aborts a transaction.
            pins.append(f"set {_POLICY} = 'SYNTACTIC_ERRORS_DO_NOT_INVALIDATE'")
            undo.append(f"set {_POLICY} = '{found[_POLICY]['value']}'")
        try:
            for statement in pins:
                self.execute(statement)
            yield
        finally:
            self._restore("; ".join(undo))

    def _restore(self, statements: str) -> None:
        if not self._is_aborted():
            self.execute(statements)
            return
        # An aborted transaction takes no settings. Another takes its place, so that the user's
        # next statements fail as they would have, and are not committed one by one.
        self.execute(f"rollback; {statements}; begin")
        with suppress(AssocError):
            self.read("select error('aborted')")

    def _is_aborted(self) -> bool:
        with suppress(duckdb.Error):
            try:
                self.connection.execute("select 1").fetchall()
            except duckdb.TransactionException:
                return True
        return False

    def failure(self, error: object) -> AssocError:
        failure = super().failure(error)
        if not (self._in_users_transaction and self._is_aborted()):
            return failure
        return AssocError(
            f"{str(failure).rstrip('.')}. DuckDB has aborted your transaction; roll it back, and"
            " repeat its statements."
        )

    def attach(self, path: Path, catalog: str, *, writable: bool) -> None:
        if not self.is_in_transaction():
            super().attach(path, catalog, writable=writable)
        elif writable:
            raise AssocError(
                "A DuckDB transaction can write to only one database, so `out` cannot be a .duckdb"
                " file; commit first, or give `out_schema` or a folder."
            )
        else:
            # A file that cannot be opened would abort the transaction. All cursors share catalogs.
            with self.connection.cursor() as cursor:
                DuckDB(cursor).attach(path, catalog, writable=False)
