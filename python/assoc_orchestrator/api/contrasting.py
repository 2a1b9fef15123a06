"""Find what replaces what, and what differs between periods or segments."""

from typing import Any, Unpack

from assoc_orchestrator.api.jobs import Job
from assoc_orchestrator.api.results.contrasts import Comparison, Substitutes
from assoc_orchestrator.api.settings import CompareArguments, SubstituteArguments


def substitutes(
    source: Any, table: str | None = None, **arguments: Unpack[SubstituteArguments]
) -> Substitutes:
    """Find the items that the same customers buy, but not together. Sources are as for `mine`.

    substitutes("orders.csv", basket="order_id", item="product", customer="customer_id")
    """
    job = Job(source, {"table": table, **arguments}, ["substitutes"])
    with job.running(["substitutes", "substitute_summary"]) as driver, job.reading() as opened:
        found = job.analyse(driver.assoc.substitutes_stage, source=opened)
        return Substitutes(driver, job.finish(found))


def compare(
    source: Any, table: str | None = None, **arguments: Unpack[CompareArguments]
) -> Comparison:
    """Find the rules that differ between segments or periods. Sources are as for `mine`.

    compare("orders.csv", basket="order_id", item="product", time="day", period="quarter")
    """
    job = Job(source, {"table": table, **arguments}, ["compare"])
    with job.running(["comparison", "comparison_summary"]) as driver, job.reading() as opened:
        found = job.analyse(driver.assoc.compare_stage, source=opened)
        return Comparison(driver, job.finish(found))
