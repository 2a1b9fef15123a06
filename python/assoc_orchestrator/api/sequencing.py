"""Mine what customers buy next."""

from typing import Any, Unpack

from assoc_orchestrator.api.jobs import Job
from assoc_orchestrator.api.results.sequences import Sequences
from assoc_orchestrator.api.settings import SequenceArguments


def sequences(
    source: Any, table: str | None = None, **arguments: Unpack[SequenceArguments]
) -> Sequences:
    """Find the frequent sequences of a source, and their rules. Sources are as for `mine`.

    found = sequences("orders.csv", customer="customer_id", time="day", item="product")
    found.sequence_rules.to_pandas()
    """
    job = Job(source, {"table": table, **arguments}, ["sequences", "sequence_rules", "layout"])
    with job.running(["sequences", "sequence_rules", "sequence_summary"]) as driver:
        assoc = driver.assoc
        with job.reading() as run:
            found = driver.carry_out(run, assoc.start_sequences)
        run["record"] = f"({found['run']})"
        run["sequences"] = job.keep(run, "sequences", found["sequences"])
        run["rules"] = job.keep(
            run, "rules", assoc.rules_of_sequences(run["sequences"], job.settings)
        )
        summary = driver.carry_out(run, assoc.start_sequence_summary)
        tables = {
            "sequences": run["sequences"],
            "sequence_rules": assoc.laid_out_sequence_rules(run),
            "sequence_summary": f"({summary})",
        }
        job.write(tables)
        return Sequences(driver, tables, run["rules"])
