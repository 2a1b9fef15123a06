"""Recommend for one cart after another, on a private DuckDB that has the rules indexed."""

from collections.abc import Callable, Mapping
from typing import Any

from assoc_orchestrator.api.results.tables import Lease, Table
from assoc_orchestrator.engines.embedded import DuckDB
from assoc_orchestrator.runtime.driver import Driver, Watcher


class _Offers(Table):
    """Like any table of a result, this keeps the result open while it is in use."""

    def __init__(self, lease: Lease, select: str, home: Lease) -> None:
        super().__init__(lease, f"({select})", "rank")
        self._home = home


class Carts:
    def __init__(self, home: Lease, lend: Callable[[Driver], dict[str, str]]) -> None:
        """`lend` hands over the rules. The copy goes when their `home` closes."""
        # These queries are so short that sharing them out or packing their rows doubles the time.
        quick = {"threads": 1, "disabled_optimizers": "compressed_materialization"}
        self._lease = Lease(Driver(DuckDB(settings=quick), Watcher()))
        self._home = home
        home.driver.engine.on_close.callback(self._lease.release)
        self._stored = lend(self._lease.driver)
        self._indexes: dict[tuple[str, bool], object] = {}

    def recommend(self, cart: Any, given: Mapping[str, Any]) -> Table:
        driver = self._lease.driver
        settings = driver.assoc.resolve_settings({**given, "cart": cart}, ["ranking", "recommend"])
        order = settings["rank_by"], settings["fill_popular"]
        with self._lease.turn():
            if order not in self._indexes:
                stored, assoc = self._stored, driver.assoc
                adopted = driver.carry_out(assoc.adoption_stage, settings=settings, stored=stored)
                self._indexes[order] = driver.carry_out(
                    assoc.cart_index_stage, settings=adopted, stored=stored
                )
        select = driver.assoc.cart_recommendations(self._indexes[order], settings)
        return _Offers(self._lease, select, self._home)
