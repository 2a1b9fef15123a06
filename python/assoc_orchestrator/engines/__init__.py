"""What the driver needs from an engine. Each module here connects to one kind."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas
    import polars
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

    @abstractmethod
    def execute(self, sql: str) -> None:
        """Run a statement."""

    @abstractmethod
    def read(self, sql: str) -> list[Row]:
        """Run a query and fetch all its rows."""

    @abstractmethod
    def to_arrow(self, sql: str) -> "pyarrow.Table":
        """Run a query and fetch it by columns."""

    def to_pandas(self, sql: str) -> "pandas.DataFrame":
        return self.to_arrow(sql).to_pandas()

    def to_polars(self, sql: str) -> "polars.DataFrame":
        import polars

        return polars.DataFrame(self.to_arrow(sql))

    @abstractmethod
    def cancel(self) -> None:
        """Stop the statement that another thread is running."""

    @abstractmethod
    def close(self) -> None:
        """Release what the engine opened itself. A connection that it was lent stays open."""
