"""The Python API. Each function chains stages of the macros, as the dbt models do."""

import time
from contextlib import closing
from typing import Any, Unpack

from assoc_orchestrator.errors import AssocError
from assoc_orchestrator.jobs import Job
from assoc_orchestrator.results import Profile, Result, Summary, Table
from assoc_orchestrator.settings import CleanArguments, MineArguments, ProfileArguments

__all__ = ["Profile", "Result", "Summary", "Table", "clean", "mine", "profile"]


def mine(source: Any, table: str | None = None, **arguments: Unpack[MineArguments]) -> Result:
    """Find the frequent itemsets and association rules of a source.

    `source` is a path or glob; a pandas, Polars, Arrow or Spark table; a DuckDB or DB-API
    connection; or a SparkSession. `table` names the table in a connection, a session or a .duckdb
    file. With `dbt_project`, `source` names a table of the project's warehouse. Mistakes raise
    AssocError.

        result = mine("orders.csv", basket="order_id", item="product", min_support=0.01)
        result.rules.to_pandas()
    """
    job = Job(source, {"table": table, **arguments}, ["source", "itemsets", "rules"])
    with job.running(["rules", "itemsets", "itemset_items", "summary"]) as driver:
        assoc = driver.assoc
        with job.reading() as run:
            found = driver.carry_out(run, assoc.start_itemsets)
        run["itemsets"] = driver.store(run, "itemsets", found["itemsets"])
        run["record"] = f"({found['run']})"
        driver.take(assoc.tidy_steps(run, keep=["itemsets"]))

        run["rules"] = job.keep(run, "rules", driver.carry_out(run, assoc.start_rules))
        run["output"] = job.output and job.output.location
        tables = {
            "rules": run["rules"],
            "itemsets": run["itemsets"],
            "itemset_items": f"({assoc.itemset_items(run['itemsets'])})",
            "summary": f"({driver.carry_out(run, assoc.start_summary)})",
        }
        if job.output:
            job.output.write(driver, tables)
        return Result(driver, tables)


def profile(
    source: Any, table: str | None = None, **arguments: Unpack[ProfileArguments]
) -> Profile:
    """Describe a source's baskets and items, and suggest a support. Sources are as for `mine`."""
    job = Job(source, {"table": table, **arguments}, ["source"])
    with job.running() as driver, job.reading() as run:
        found = driver.carry_out(run, driver.assoc.start_profile)
        return Profile(
            driver, {"supports": f"({found['supports']})", "summary": f"({found['run']})"}
        )


def clean(connection: Any = None, **arguments: Unpack[CleanArguments]) -> list[dict[str, Any]]:
    """Remove the work tables that killed runs left in a schema, and list those that it found."""
    job = Job(connection, arguments, ["clean"])
    with job.running() as driver, closing(driver):
        if not driver.engine.schema:
            raise AssocError("Name the schema to clean with `dbt_project` or `work_schema`.")
        run = driver.new_run(job.settings, {}) | {"now": time.time()}
        return list(driver.carry_out(run, driver.assoc.start_clean))
