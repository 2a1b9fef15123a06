"""The results of applying rules to a source."""

from itertools import groupby
from operator import itemgetter
from typing import Any

from assoc_orchestrator.api.results import summaries
from assoc_orchestrator.api.results.tables import Reportable, Summary, Table, Tables
from assoc_orchestrator.runtime.driver import Driver
from assoc_orchestrator.runtime.text import counted, sections


class Scores(Tables):
    """Stored rules, recounted on other data."""

    def __init__(self, driver: Driver, relations: dict[str, str]) -> None:
        super().__init__(driver)
        self.rules = Table(self._lease, relations["rules"])
        self.summary = Summary(self._lease, relations["summary"], summaries.of_scores)

    def __repr__(self) -> str:
        driver = self._lease.driver
        changes = driver.read(driver.assoc.clearest_changes(self.rules.relation, 10))
        return sections(repr(self.summary), {"Clearest changes": changes})


class Evidence(Tables, Table):
    """The keys of the baskets behind a rule."""

    def __init__(self, driver: Driver, relation: str) -> None:
        Tables.__init__(self, driver)
        Table.__init__(self, self._lease, relation)

    def __repr__(self) -> str:
        first = self._lease.driver.read(f"{self._select} order by 1 limit 20")
        keys = [{name: str(value) for name, value in row.items()} for row in first]
        head = (
            f"The rules hold {counted(len(self), 'time')}."
            if first and "rule_id" in first[0]
            else f"The rule holds in {counted(len(self), 'basket')}."
        )
        return sections(head, {"First baskets": keys})


class Recommendations(Tables, Table):
    """The items to offer, for each basket or for one cart. This is also the table of them."""

    def __init__(self, driver: Driver, relations: dict[str, str], is_cart: bool) -> None:
        Tables.__init__(self, driver)
        Table.__init__(self, self._lease, relations["recommendations"], "rank" * is_cart)
        self.recommendations = Table(self._lease, self.relation, "rank" * is_cart)
        self.summary = Summary(
            self._lease, relations["recommendation_summary"], summaries.of_recommendations
        )
        self._is_cart = is_cart

    def __repr__(self) -> str:
        assoc = self._lease.driver.assoc
        rows = self._read(assoc.first_recommendations(self.relation, self._is_cart))
        last = {"rule_id": False, "rule_text": True}
        shown = [
            {name: row[name] for name in sorted(row, key=last.__contains__) if last.get(name, True)}
            for row in rows
        ]
        first = "First customers" if "customer" in dict(self.summary) else "First baskets"
        return sections(repr(self.summary), {"Recommended" if self._is_cart else first: shown})


class AlsoBought(Tables, Table):
    """Each item's top companions."""

    def __init__(self, driver: Driver, relations: dict[str, str]) -> None:
        Tables.__init__(self, driver)
        Table.__init__(self, self._lease, relations["also_bought"])
        self.summary = Summary(self._lease, relations["companion_summary"], summaries.of_companions)

    def __repr__(self) -> str:
        driver = self._lease.driver
        columns = [column["name"] for column in driver.columns(self.relation)]
        rows = driver.read(
            driver.assoc.leading_companions(self.relation, columns, dict(self.summary))
        )
        title = "Strongest pairs" if self.summary["rank_by"] == "surprise" else "Commonest pairs"
        return sections(
            repr(self.summary), {"Companions" if self.summary["for_item"] else title: rows}
        )


class Evaluation(Tables):
    """How well rules, and simpler methods, guess an item that was hidden."""

    def __init__(self, driver: Driver, relations: dict[str, str]) -> None:
        super().__init__(driver)
        self.evaluation = Table(self._lease, relations["evaluation"], "method")
        self.summary = Summary(
            self._lease, relations["evaluation_summary"], summaries.of_evaluation
        )

    def __repr__(self) -> str:
        title = f"Top {self.summary['top_count']} by {self.summary['rank_by']}"
        return sections(repr(self.summary), {title: self.evaluation.rows()})


class Outliers(Reportable):
    """A table's rows with their outlier scores, and the rules that each breaks."""

    def __init__(self, driver: Driver, relations: dict[str, str], ids: list[str]) -> None:
        super().__init__(driver, relations)
        self.outliers = Table(self._lease, relations["outliers"])
        self.exceptions = Table(self._lease, relations["exceptions"])
        self.summary = Summary(self._lease, relations["outlier_summary"], summaries.of_outliers)
        self._ids = ids

    def __repr__(self) -> str:
        top = self._lease.driver.assoc.top_outliers(self.outliers.relation, self._ids, 10, 3)
        reasons = [
            self._reason_line(list(examples))
            for _, examples in groupby(self._read(top), itemgetter("place"))
        ]
        return sections(repr(self.summary), {"Top outliers, by reason": reasons})

    def _reason_line(self, examples: list[dict[str, Any]]) -> dict[str, Any]:
        names = [
            "/".join(cell or "" for name, cell in row.items() if name.startswith("id_"))
            for row in examples
        ]
        return {
            "score": examples[0]["score"],
            "rows": examples[0]["row_count"],
            f"first by {'/'.join(self._ids) or 'row_number'}": ", ".join(names),
            "explanation of the first": examples[0]["explanation"],
        }
