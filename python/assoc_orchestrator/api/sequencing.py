"""Mine what customers buy next."""

from typing import Any, Unpack

from assoc_orchestrator.api.jobs import Job
from assoc_orchestrator.api.results.sequences import Sequences
from assoc_orchestrator.api.settings import SequenceArguments


def sequences(
    source: Any, table: str | None = None, **arguments: Unpack[SequenceArguments]
) -> Sequences:
    """Find the frequent sequences of a source, their rules and findings. Sources are as for `mine`.

    found = sequences("orders.csv", customer="customer_id", time="day", item="product")
    found.findings.to_pandas()
    """
    job = Job(source, {"table": table, **arguments}, ["sequences", "sequence_rules", "layout"])
    names = ["sequences", "sequence_rules", "sequence_findings", "sequence_summary"]
    with job.running(names) as driver:
        assoc = driver.assoc
        with job.reading() as opened:
            found = job.analyse(assoc.sequences_stage, source=opened)["tables"]
        chains = job.keep("sequences", found["sequences"])
        driver.release()
        rules = job.keep("rules", assoc.rules_of_sequences(chains, job.settings, is_adjusted=True))
        record = f"({found['run']})"
        standing = {"relation": f"({assoc.standing_sequence_rules(rules, record)})"}
        chosen = job.analyse(assoc.sequence_findings_stage, source=standing)["tables"]
        findings = driver.store("sequence_findings", chosen["sequence_findings"])
        summary = driver.carry_out(
            assoc.sequence_summary_stage,
            tables={
                "sequences": chains,
                "rules": rules,
                "record": record,
                "rule_record": f"({assoc.rule_record(job.settings)})",
            },
            settings=job.settings,
            output=job.location,
        )
        tables = {
            "sequences": chains,
            "sequence_rules": assoc.laid_out_sequence_rules(chains, rules, job.settings),
            "sequence_findings": findings,
            "sequence_summary": f"({summary})",
        }
        job.write(tables)
        return Sequences(driver, tables, rules)
