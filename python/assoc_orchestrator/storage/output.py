"""The base of all outputs. Each is written whole or not at all, and replaces only our results."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import closing
from typing import Any

from assoc_orchestrator.engines.embedded import DuckDB
from assoc_orchestrator.runtime.driver import Driver, Watcher
from assoc_orchestrator.runtime.errors import AssocError

# With the longest table's name after it, this fits the 63 bytes that PostgreSQL keeps of a name.
_LONGEST_NAME = 45


def name_prefix(name: str | None) -> str:
    """What the files or tables of the results with this name start with."""
    if name is None:
        return ""
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", name):
        raise AssocError(
            "`name` must start with a letter and have only letters, digits and underscores, but"
            f' is "{name}".'
        )
    if len(name) > _LONGEST_NAME:
        raise AssocError(
            f"`name` must have at most {_LONGEST_NAME} characters, but has {len(name)}."
        )
    if name.lower().rpartition("_")[2] == "standard":
        raise AssocError(
            f"`name` cannot end in the word standard, since {name}_itemsets would pass for a table"
            " of other results; choose another."
        )
    return f"{name}_"


class Output(ABC):
    def __init__(self, location: str, tables: Sequence[str], options: Mapping[str, Any]) -> None:
        self.location = location
        self.tables = tables
        self.overwrite = bool(options.get("overwrite"))
        # Engines disagree on the letter case of table names.
        self.prefix = name_prefix(options.get("name")).lower()

    @abstractmethod
    def check(self, driver: Driver) -> None:
        """Check before the work that its results can be written."""

    def keep(self, driver: Driver, name: str, select: str) -> str | None:
        """Store a query in the form that write will need, if that saves time, as a relation."""
        return None

    @abstractmethod
    def write(self, driver: Driver, tables: dict[str, str]) -> None:
        """Write these relations under their names."""


class LocalOutput(Output):
    """An output that DuckDB writes. Results in a warehouse are downloaded first."""

    @abstractmethod
    def check_here(self, driver: Driver, engine: DuckDB) -> None: ...

    @abstractmethod
    def write_here(self, driver: Driver, engine: DuckDB, tables: dict[str, str]) -> None: ...

    def check(self, driver: Driver) -> None:
        if isinstance(driver.engine, DuckDB):
            return self.check_here(driver, driver.engine)
        with closing(DuckDB()) as local:
            return self.check_here(Driver(local, Watcher()), local)

    def write(self, driver: Driver, tables: dict[str, str]) -> None:
        if isinstance(driver.engine, DuckDB):
            return self.write_here(driver, driver.engine, tables)
        from assoc_orchestrator.engines.download import downloaded

        wanted = {name: tables[name] for name in self.tables}
        with downloaded(driver.engine, wanted) as (local, copies):
            return self.write_here(Driver(local, Watcher()), local, copies)
