"""What the API hands back: tables that stay in the engine until they are asked for."""

import weakref
from collections.abc import Callable, KeysView
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from assoc_orchestrator.driver import Driver, Run
from assoc_orchestrator.engines import Row
from assoc_orchestrator.engines.embedded import DuckDB
from assoc_orchestrator.errors import AssocError
from assoc_orchestrator.readers.files import parquet_scan
from assoc_orchestrator.text import (
    counted,
    profile_report,
    run_report,
    score_report,
    sections,
    text_table,
)
from assoc_orchestrator.top_rules import GLANCE, SEARCH, pick_rules
from assoc_orchestrator.writers.files import write_file

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow


class _Lease:
    """Keeps a driver's tables while a result, or any one table of it, is still in use."""

    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self.release = weakref.finalize(self, driver.close)

    @property
    def driver(self) -> Driver:
        if not self.release.alive:
            raise AssocError("This result is closed; fetch its tables before closing it.")
        return self._driver


class Table:
    """One table of a result. `relation` is its name in SQL, on the engine that holds it."""

    def __init__(self, lease: _Lease, relation: str) -> None:
        self._lease = lease
        self.relation = relation
        self._select = f"select * from {relation} as result"

    def to_pandas(self) -> "pandas.DataFrame":
        return self._lease.driver.engine.to_pandas(self._select)

    def to_polars(self) -> "polars.DataFrame":
        import polars

        return polars.DataFrame(self.to_arrow())

    def to_arrow(self) -> "pyarrow.Table":
        return self._lease.driver.engine.to_arrow(self._select)

    def rows(self) -> list[Row]:
        """Every row as a dict. It needs no other library, but is slow for large tables."""
        return self._lease.driver.read(self._select)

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

    def __init__(self, lease: _Lease, relation: str, report: Callable[[Row], str]) -> None:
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
        self._lease = _Lease(driver)

    def close(self) -> None:
        self._lease.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()


class Result(Tables):
    """Itemsets and their rules."""

    def __init__(self, driver: Driver, relations: dict[str, str], run: Run) -> None:
        super().__init__(driver)
        self._standard = {"rules": run["rules"], "itemsets": run["itemsets"]}
        self._by = run["settings"]["by"]
        #: Lists baskets in the source that was mined, if that is known.
        self.find_evidence: Callable[..., Evidence] | None = None
        table = MlxtendTable if run["settings"]["layout"] == "mlxtend" else Table
        self.rules = table(self._lease, relations["rules"])
        self.itemsets = table(self._lease, relations["itemsets"])
        self.itemset_items = Table(self._lease, relations["itemset_items"])
        self.summary = Summary(self._lease, relations["summary"], run_report)
        bad_data = relations.get("bad_data")
        self.bad_data = Table(self._lease, bad_data) if bad_data else None

    def top_rules(self, count: int = 10) -> Table:
        """The rules to read first, best first, without those that a more general one explains."""
        driver, rules = self._lease.driver, self._standard["rules"]
        picked = pick_rules(driver, rules, self._by, int(count), SEARCH)
        return Table(self._lease, f"({driver.assoc.top_rules(rules, self._by, picked)})")

    def evidence(self, rule_id: int) -> "Evidence":
        """The baskets behind a rule. This reads the source again."""
        if not self.find_evidence:
            raise AssocError("These rules were not mined here; call evidence with their source.")
        return self.find_evidence(rules=self, rule_id=rule_id)

    def lend_to(self, driver: Driver) -> dict[str, str]:
        """The standard rules and itemsets as relations that another call's driver can read."""
        ours, theirs = self._lease.driver, driver.engine
        if not (isinstance(ours.engine, DuckDB) and isinstance(theirs, DuckDB)):
            return self._standard
        lent = {}
        for name, relation in self._standard.items():
            path = theirs.scratch() / f"lent_{name}.parquet"
            write_file(ours, name, relation, path, "parquet", "snappy")
            lent[name] = parquet_scan([path])
        return lent

    def __repr__(self) -> str:
        driver, head = self._lease.driver, repr(self.summary)
        names = [*(self._by or []), *driver.assoc.shown_columns(None)]
        picked = pick_rules(driver, self._standard["rules"], self._by, 10, GLANCE)
        top = [{name: rule[name] for name in names} for rule in picked]
        return sections(head, {"Top rules": top})


class Scores(Tables):
    """Stored rules, recounted on other data."""

    def __init__(self, driver: Driver, relations: dict[str, str]) -> None:
        super().__init__(driver)
        self.rules = Table(self._lease, relations["rules"])
        self.summary = Summary(self._lease, relations["summary"], score_report)

    def __repr__(self) -> str:
        driver = self._lease.driver
        changes = driver.read(driver.assoc.largest_changes(self.rules.relation, 10))
        return sections(repr(self.summary), {"Largest changes": changes})


class Evidence(Tables, Table):
    """The keys of the baskets behind a rule."""

    def __init__(self, driver: Driver, relation: str) -> None:
        Tables.__init__(self, driver)
        Table.__init__(self, self._lease, relation)

    def __repr__(self) -> str:
        first = self._lease.driver.read(f"{self._select} order by 1 limit 20")
        keys = [{name: str(value) for name, value in row.items()} for row in first]
        return sections(
            f"The rule holds in {counted(len(self), 'basket')}.", {"First baskets": keys}
        )


class Profile(Tables):
    """An overview of a source, and its frequent items and pairs at a ladder of supports."""

    def __init__(self, driver: Driver, relations: dict[str, str]) -> None:
        super().__init__(driver)
        self.supports = Table(self._lease, relations["supports"])
        self.summary = Summary(self._lease, relations["summary"], profile_report)

    def __repr__(self) -> str:
        summary = self.summary
        commonest = zip(summary["commonest_basket_counts"], summary["commonest_items"], strict=True)
        items = [
            {"basket_count": count, "support": count / summary["total_basket_count"], "item": item}
            for count, item in commonest
        ]
        supports = sorted(self.supports.rows(), key=lambda row: -row["min_support"])
        return sections(repr(summary), {"Commonest items": items, "Supports": supports})
