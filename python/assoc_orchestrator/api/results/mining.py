"""What comes of mining itemsets and rules, and of looking at a source before that."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Unpack

from assoc_orchestrator.api.results import summaries
from assoc_orchestrator.api.results.tables import Lendable, MlxtendTable, Summary, Table, Tables
from assoc_orchestrator.api.results.top_rules import GLANCE, SEARCH, explains, overlaps, pick_rules
from assoc_orchestrator.api.settings import CartSettings, CompanionSettings
from assoc_orchestrator.runtime.driver import Driver
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.runtime.text import sections

if TYPE_CHECKING:
    from assoc_orchestrator.api.results.applied import Evidence
    from assoc_orchestrator.api.results.carts import Carts


class Result(Lendable):
    """Itemsets and their rules."""

    def __init__(
        self,
        driver: Driver,
        relations: dict[str, str],
        standard: dict[str, str],
        settings: dict[str, Any],
    ) -> None:
        lent = standard.keys() & {"rules", "itemsets", "record", "size_classes", "item_ancestors"}
        standard = {name: standard[name] for name in lent}
        reported = relations.keys() & {"summary", "findings", "too_rare"}
        shown = {name: relations[name] for name in reported}
        super().__init__(driver, standard | shown, standard)
        self._carts: Carts | None = None
        self._by, self._mined = settings["by"], settings.get("mined", settings)
        #: Lists baskets in the source that was mined, if that is known.
        self.find_evidence: Callable[..., Evidence] | None = None
        table = MlxtendTable if settings["layout"] == "mlxtend" else Table
        #: What stands out from chance, best first. Results of format 1 have no such table.
        findings = relations.get("findings")
        self.findings = Table(self._lease, findings, "rank") if findings else None
        self.rules = table(self._lease, relations["rules"])
        self.itemsets = table(self._lease, relations["itemsets"])
        self.itemset_items = Table(self._lease, relations["itemset_items"])
        self.items = Table(self._lease, relations["items"], "basket_count desc, item")
        self.summary = Summary(self._lease, relations["summary"], summaries.of_mining)
        bad_data = relations.get("bad_data")
        self.bad_data = Table(self._lease, bad_data) if bad_data else None

    def top_rules(self, count: int = 10) -> Table:
        """The rules to read first, best first, without those that a more general one explains."""
        driver, rules = self._lease.driver, self._standard["rules"]
        picked = pick_rules(driver, rules, self._by, int(count), SEARCH, explains)
        return Table(self._lease, f"({driver.assoc.top_rules(rules, self._by, picked)})")

    def evidence(self, rule_id: int | list[int]) -> "Evidence":
        """The baskets behind a rule. This reads the source again."""
        if not self.find_evidence:
            raise AssocError("These rules were not mined here; call evidence with their source.")
        return self.find_evidence(rules=self, rule_id=rule_id)

    def recommend(self, cart: Iterable[object], **settings: Unpack[CartSettings]) -> Table:
        """What to offer for one cart, best first. The first call indexes the rules."""
        with self._lease.driver.engine.turns.lock:
            if self._carts is None:
                from assoc_orchestrator.api.results.carts import Carts

                self._carts = Carts(self._lease, self.lend_to)
        return self._carts.recommend(cart, settings)

    def also_bought(self, **settings: Unpack[CompanionSettings]) -> Table:
        """Each item's top companions, for a product page."""
        assoc = self._lease.driver.assoc
        ranking = assoc.companion_settings(
            assoc.resolve_settings(settings, ["ranking", "companions"]),
            self._mined,
            assoc.is_adjusted(dict(self.summary)),
        )
        return Table(self._lease, f"({assoc.companions(self._standard, ranking)})")

    def __repr__(self) -> str:
        driver = self._lease.driver
        count = None if self.findings is None else len(self.findings)
        head = summaries.of_mining(dict(self.summary), summaries.of_findings(count))
        if self.findings is not None and count:
            leading = driver.assoc.leading_findings(self.findings.relation, self._by, 10)
            return sections(head, {"Findings": driver.read(leading)})
        names = [*(self._by or []), *driver.assoc.shown_columns(None)]
        picked = pick_rules(driver, self._standard["rules"], self._by, 10, GLANCE, overlaps)
        top = [{name: rule[name] for name in names} for rule in picked]
        return sections(head, {"Top rules": top})


class Profile(Tables):
    """An overview of a source, and its frequent items and pairs at a ladder of supports."""

    def __init__(self, driver: Driver, relations: dict[str, str]) -> None:
        super().__init__(driver)
        self.supports = Table(self._lease, relations["supports"])
        self.summary = Summary(self._lease, relations["summary"], summaries.of_profile)

    def __repr__(self) -> str:
        summary = self.summary
        commonest = zip(summary["commonest_basket_counts"], summary["commonest_items"], strict=True)
        items = [
            {"basket_count": count, "support": count / summary["total_basket_count"], "item": item}
            for count, item in commonest
        ]
        supports = sorted(self.supports.rows(), key=lambda row: -row["min_support"])
        return sections(repr(summary), {"Commonest items": items, "Supports": supports})
