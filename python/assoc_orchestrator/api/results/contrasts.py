"""Substitutes, and comparisons of segments or periods."""

from assoc_orchestrator.api.results import summaries
from assoc_orchestrator.api.results.tables import Reportable, Summary, Table
from assoc_orchestrator.runtime.driver import Driver
from assoc_orchestrator.runtime.text import sections


class Substitutes(Reportable, Table):
    """Each item's substitutes. This is also the table of them."""

    def __init__(self, driver: Driver, relations: dict[str, str]) -> None:
        Reportable.__init__(self, driver, relations)
        Table.__init__(self, self._lease, relations["substitutes"], "item, rank")
        self.substitutes = Table(self._lease, self.relation, "item, rank")
        self.summary = Summary(
            self._lease, relations["substitute_summary"], summaries.of_substitutes
        )

    def __repr__(self) -> str:
        leading = self._lease.driver.assoc.leading_substitutes(self.relation, 10)
        return sections(repr(self.summary), {"Clearest substitutes": self._read(leading)})


class Comparison(Reportable, Table):
    """Each rule in each pair of groups, with the clearest change first. This is also that table."""

    def __init__(self, driver: Driver, relations: dict[str, str]) -> None:
        Reportable.__init__(self, driver, relations)
        Table.__init__(self, self._lease, relations["comparison"], "rank")
        self.comparison = Table(self._lease, self.relation, "rank")
        self.summary = Summary(
            self._lease, relations["comparison_summary"], summaries.of_comparison
        )

    def __repr__(self) -> str:
        leading = self._lease.driver.assoc.leading_differences(self.relation, 10)
        return sections(repr(self.summary), {"Clearest differences": self._read(leading)})
