"""Tables that stay in the engine until they are asked for."""

import os
import weakref
from collections.abc import Callable, Iterator, KeysView
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from assoc_orchestrator.engines.embedded import DuckDB
from assoc_orchestrator.runtime.driver import Driver
from assoc_orchestrator.runtime.engine import Row
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.runtime.text import text_table

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow

    from assoc_orchestrator.reports import Report


class Lease:
    """Keeps a driver's tables while a result, or any one table of it, is still in use."""

    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._finalizer = weakref.finalize(self, driver.abandon)

    @property
    def driver(self) -> Driver:
        if not self._finalizer.alive:
            raise AssocError("This result is closed; fetch its tables before closing it.")
        return self._driver

    @contextmanager
    def turn(self) -> Iterator[Driver]:
        """The driver, which no other thread uses or closes during the block."""
        with self._driver.engine.turns.lock, self.driver.engine.turn():
            yield self._driver

    def release(self) -> None:
        if self._finalizer.detach():
            self._driver.close()


class Table:
    """One table of a result. `relation` is its name in SQL, on the engine that holds it."""

    def __init__(self, lease: Lease, relation: str, order: str = "") -> None:
        self._lease = lease
        self.relation = relation
        self._select = f"select * from {relation} as result {order and f'order by {order}'}"

    def to_pandas(self) -> "pandas.DataFrame":
        with self._lease.turn() as driver:
            return driver.engine.to_pandas(self._select)

    def to_polars(self) -> "polars.DataFrame":
        import polars

        return polars.DataFrame(self.to_arrow())

    def to_arrow(self) -> "pyarrow.Table":
        with self._lease.turn() as driver:
            return driver.engine.to_arrow(self._select)

    def rows(self) -> list[Row]:
        """Every row as a dict. It needs no other library, but is slow for large tables."""
        with self._lease.turn() as driver:
            return driver.read(self._select)

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows())

    def __len__(self) -> int:
        counted = self._lease.driver.read(f"select count(*) as n from {self.relation} as result")
        return int(counted[0]["n"])

    def __repr__(self) -> str:
        head = self._lease.driver.read(f"{self._select} limit 5")
        return f"{text_table(head)}\n{len(self):,} rows".lstrip()


class MlxtendTable(Table):
    """In pandas its sets of items are frozensets, as mlxtend's are."""

    def to_pandas(self) -> "pandas.DataFrame":
        frame = super().to_pandas()
        for name in {"itemsets", "antecedents", "consequents"}.intersection(frame.columns):
            frame[name] = [frozenset(items.tolist()) for items in frame[name]]
        return frame


class Summary(Table):
    """The one-row table that describes a run. It also reads like a dict."""

    def __init__(self, lease: Lease, relation: str, report: Callable[[Row], str]) -> None:
        super().__init__(lease, relation)
        self._report = report

    @cached_property
    def _row(self) -> Row:
        return self.rows()[0]

    def keys(self) -> KeysView[str]:
        return self._row.keys()

    def __getitem__(self, name: str) -> Any:
        return self._row[name]

    def __repr__(self) -> str:
        return self._report(self._row)


class Tables:
    """The tables of one call. They go when this is closed or no longer used."""

    def __init__(self, driver: Driver) -> None:
        self._lease = Lease(driver)

    def _read(self, sql: str) -> list[Row]:
        return self._lease.driver.read(sql)

    def close(self) -> None:
        self._lease.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()


class Reportable(Tables):
    """Tables that a report can show. `reported` has them by name."""

    def __init__(self, driver: Driver, reported: dict[str, str]) -> None:
        super().__init__(driver)
        self._reported = reported

    def report(
        self, path: str | os.PathLike[str] | None = None, *, overwrite: bool = False
    ) -> "Report":
        """An HTML page to explore these results. Without a path, a notebook shows it."""
        from assoc_orchestrator.reports import ReportFile, make_report

        file = None if path is None else ReportFile(path, overwrite)
        with self._lease.turn() as driver:
            return make_report(driver, self._reported, file)

    def _repr_html_(self) -> str:
        from assoc_orchestrator.reports import notebook_display

        with self._lease.turn() as driver:
            return notebook_display(driver, self._reported)


class Lendable(Reportable):
    """Rules that can be applied to another source. `standard` has their tables by name."""

    def __init__(self, driver: Driver, reported: dict[str, str], standard: dict[str, str]) -> None:
        super().__init__(driver, reported)
        self._standard = standard

    def lend_to(self, driver: Driver) -> dict[str, str]:
        """The standard tables as relations that another driver can read."""
        from assoc_orchestrator.storage.transfer import copied

        ours, theirs = self._lease.driver, driver.engine
        if isinstance(theirs, DuckDB):
            with self._lease.turn():
                return {name: copied(ours, table, theirs) for name, table in self._standard.items()}
        if ours.engine.dialect != theirs.dialect:
            raise AssocError(
                f"These rules lie in {ours.engine.dialect}, but the source in {theirs.dialect};"
                " mine them there."
            )
        return self._standard
