"""The results of mining sequences."""

from assoc_orchestrator.api.results import summaries
from assoc_orchestrator.api.results.tables import Lendable, Summary, Table
from assoc_orchestrator.runtime.driver import Driver
from assoc_orchestrator.runtime.text import sections


class Sequences(Lendable):
    """Frequent sequences, their rules, and the findings among those."""

    def __init__(self, driver: Driver, relations: dict[str, str], standard_rules: str) -> None:
        standard = {
            "rules": standard_rules,
            "sequences": relations["sequences"],
            "record": relations["sequence_summary"],
        }
        super().__init__(driver, relations | {"sequence_rules": standard_rules}, standard)
        self.sequences = Table(self._lease, relations["sequences"])
        self.sequence_rules = Table(self._lease, relations["sequence_rules"])
        self.findings = Table(self._lease, relations["sequence_findings"], "rank")
        self.sequence_findings = self.findings
        self.summary = Summary(self._lease, relations["sequence_summary"], summaries.of_sequences)

    def __repr__(self) -> str:
        assoc, count = self._lease.driver.assoc, len(self.findings)
        head = summaries.of_sequences(dict(self.summary), summaries.of_findings(count))
        if count:
            leading = assoc.leading_findings(self.findings.relation, None, 10)
            return sections(head, {"Findings": self._read(leading)})
        top = self._read(assoc.top_sequence_rules(self._standard["rules"], 10))
        unit = self.summary["time_unit"]
        title = f"Top rules, with gaps in {unit}" if unit else "Top rules"
        return sections(head, {title: top})
