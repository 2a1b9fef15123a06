"""What the driver needs from an engine."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING, Any

from assoc_orchestrator.runtime.errors import AssocError, without_secrets
from assoc_orchestrator.runtime.turns import turns_on

if TYPE_CHECKING:
    import pandas
    import pyarrow

Row = dict[str, Any]


class Engine(ABC):
    """A connection that runs SQL. Its failures are raised as AssocError."""

    #: The dbt adapter whose macros this engine takes.
    dialect: str
    #: Where work tables go, on engines that have no temporary ones.
    schema: str | None = None
    #: Whether closing the engine ends its database, and so drops all work tables.
    is_private = False
    #: Whether creating, renaming and dropping tables can be rolled back.
    has_transactions = False
    #: Whether the engine's own workers read and write files, at any path that they can reach.
    reaches_files = False
    #: Texts that no message may show.
    secrets: Sequence[str] = ()
    #: Closes the connection, if it is ours. One that the user lent us stays open.
    disconnect: Callable[[], object] | None = None

    def __init__(self, connection: object) -> None:
        self.turns = turns_on(connection)
        self.on_close = ExitStack()
        #: Holds the turn of the call that opened this engine, until that call returns.
        self.first_turn = ExitStack()

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Have the connection to this thread, with the settings that our SQL relies on."""
        turns = self.turns
        with turns.lock:
            if turns.is_taken:
                yield
                return
            turns.is_taken = True
            try:
                with self.pinned():
                    while turns.postponed:
                        self.clean_up(turns.postponed.pop(0))
                    yield
            finally:
                turns.is_taken = False

    @contextmanager
    def pinned(self) -> Iterator[None]:
        """Apply the settings of macros/dialects/pinned.sql, and then restore the user's."""
        yield

    def check_where(self, source: dict[str, Any]) -> None:
        """Refuse a `where` that would fail, if failing would cost the user their transaction."""
        return

    def has_pending_result(self) -> bool:
        """Whether a statement of ours would discard rows that the user has yet to fetch."""
        return False

    def postpone(self) -> None:
        """From now on, leave every statement to the next turn on this connection."""
        self.execute = self.turns.postponed.append  # type: ignore[method-assign, assignment]

    def clean_up(self, sql: str) -> None:
        """A failure here, such as a lost connection, must not hide the one that led here."""
        with suppress(AssocError):
            self.execute(sql)

    @abstractmethod
    def execute(self, sql: str) -> None:
        """Run a statement."""

    @abstractmethod
    def read(self, sql: str) -> list[Row]:
        """Run a query and fetch all its rows."""

    def column_name(self, reported: str, sql: str) -> str:
        """A column's name as this SQL spells it, given the name that the engine reports."""
        return reported

    def json_lines(self, sql: str) -> Iterator[str]:
        """Run a query and fetch its rows as JSON objects."""
        return (json.dumps(row, default=_plain) for row in self.read(sql))

    @abstractmethod
    def cancel(self) -> None:
        """Stop the statement that another thread is running."""

    @contextmanager
    def plain_errors(self) -> Iterator[None]:
        """Raise the engine's failures as AssocError. Drivers share no base class for theirs."""
        try:
            yield
        except AssocError:
            raise
        except Exception as error:
            raise self.failure(error) from None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        yield

    @abstractmethod
    def to_arrow(self, sql: str) -> pyarrow.Table:
        """Run a query and fetch its rows as an Arrow table."""

    def to_pandas(self, sql: str) -> pandas.DataFrame:
        return self.to_arrow(sql).to_pandas()

    def failure(self, error: object) -> AssocError:
        """An engine's own message, without the SQL or stack that it goes on to quote."""
        lines = [line.strip() for line in str(error).strip().splitlines()] or [repr(error)]
        details = [line for line in lines[1:] if line.startswith("DETAIL")]
        reason = without_secrets(" ".join(lines[:1] + details), self.secrets)
        return AssocError(f"The {self.dialect} engine failed: {reason}")

    def close(self) -> None:
        with suppress(AssocError):
            self.on_close.close()
        with suppress(AssocError):
            self.first_turn.close()
        if self.disconnect:
            self.disconnect()


def _plain(value: Any) -> Any:
    """Dates and decimals as text, and the NumPy arrays of some drivers as lists."""
    return value.tolist() if hasattr(value, "tolist") else str(value)
