"""Mine itemsets and rules."""

import time
from contextlib import closing
from functools import partial
from typing import Any, Unpack

from assoc_orchestrator.api.applying import evidence
from assoc_orchestrator.api.jobs import Job
from assoc_orchestrator.api.results.mining import Profile, Result
from assoc_orchestrator.api.settings import (
    CleanArguments,
    EngineOptions,
    LoadArguments,
    MineArguments,
    ProfileArguments,
    RulesArguments,
)
from assoc_orchestrator.engines.embedded import is_database_name
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.storage.restore import load_record, restored, standard_tables


def mine(source: Any, table: str | None = None, **arguments: Unpack[MineArguments]) -> Result:
    """Find the frequent itemsets and association rules of a source.

    `source` is a path or glob; a pandas, Polars, Arrow or Spark table; a DuckDB or DB-API
    connection; or a SparkSession. `table` names the table in a connection, a session or a .duckdb
    file. With `dbt_project`, `source` names a table of the project's warehouse. Mistakes raise
    AssocError.

        result = mine("orders.csv", basket="order_id", item="product", min_support=0.01)
        result.findings.to_pandas()
    """
    groups = ["source", "itemsets", "rules", "findings", "layout"]
    job = Job(source, {"table": table, **arguments}, groups)
    keeps_rows = job.settings["null_rows"] in ("sample", "all")
    names = _rule_tables(job, job.settings | {"size_classes": job.settings["shape"] != "table"})
    # Only a report reads the rare items, so they get no table in a database.
    names += ["bad_data"] * keeps_rows + ["too_rare"] * _writes_folder(job)
    with job.running(names) as driver:
        driver.assoc.check_ranking(job.settings | {"is_adjusted": True, "mined": job.settings})
        with job.reading() as opened:
            found = job.analyse(driver.assoc.itemsets_stage, source=opened)
        selects = found["tables"] | {"too_rare": found["too_rare"]}
        itemsets = driver.store("itemsets", selects.pop("itemsets"))
        size_classes = None
        if "size_classes" in selects:
            table_of_classes = driver.store("size_classes", selects.pop("size_classes"))
            size_classes = {"table": table_of_classes, "depth": found["size_class_depth"]}
        others = {name: f"({select})" for name, select in selects.items()}
        driver.release(others)
        settings = found["settings"] | {"size_classes": size_classes}
        mined = {"itemsets": itemsets, "record": others.pop("run"), "settings": settings}
        result = _make_rules(job, mined | {"sizes": found["sizes"]}, others)
    engine: dict[str, Any] = {name: job.options.get(name) for name in EngineOptions.__annotations__}
    result.find_evidence = partial(evidence, source, table, skip=job.options.get("skip"), **engine)
    return result


def rules(results: Any, schema: str | None = None, **arguments: Unpack[RulesArguments]) -> Result:
    """Make rules again from stored itemsets, with other thresholds and without the source.

    `results` is a Result, a folder or .duckdb file that `mine` wrote, or a connection with a
    `schema`.
    """
    job = Job(results, {"table": schema, **arguments}, ["rules", "findings", "layout"])
    with job.running():
        if isinstance(results, Result):
            stored = results.lend_to(job.driver)
            stored = stored | {"summary": stored["record"]}
        else:
            stored = job.stored(job.options.get("table") or results)
        mined = restored(job.driver, stored, job.settings)
        job.open_output(_rule_tables(job, mined["settings"]))
        others = {}
        if mined["settings"]["level"]:
            ancestors = f"select * from {stored['item_ancestors']} as stored"
            others["item_ancestors"] = job.driver.store("item_ancestors", ancestors)
        return _make_rules(job, mined, others)


def load(results: Any, schema: str | None = None, **arguments: Unpack[LoadArguments]) -> Result:
    """Open stored results as they are. `results` is a place, as for `rules`."""
    job = Job(results, {"table": schema, **arguments}, ["stored"])
    with job.running() as driver:
        stored = job.stored(schema or results)
        standard = standard_tables(driver, stored)
        settings = driver.assoc.with_mined_settings({"layout": None}, load_record(driver, stored))
        tables = stored | driver.assoc.item_tables(standard["itemsets"], settings)
        return Result(driver, tables, standard, settings)


def _writes_folder(job: Job) -> bool:
    out = job.options.get("out")
    return out is not None and not is_database_name(out)


def _rule_tables(job: Job, settings: dict[str, Any]) -> list[str]:
    assoc = job.driver.assoc
    optional = {
        # Many a database has a table of this name, so ours goes there only if it adds something.
        "items": _writes_folder(job) or assoc.has_names(settings) or settings["value"],
        "item_ancestors": settings["level"],
        "findings": assoc.has_expectation(settings),
        "size_classes": settings["size_classes"],
        "standard_itemsets": assoc.needs_standard_itemsets(settings),
    }
    return ["rules", "itemsets", "itemset_items", "summary", *filter(optional.get, optional)]


def _make_rules(job: Job, mined: dict[str, Any], other_tables: dict[str, str]) -> Result:
    """`mined` holds the arguments of the macros' rules_stage."""
    driver, assoc, settings = job.driver, job.driver.assoc, mined["settings"]
    standard = other_tables | {
        "itemsets": mined["itemsets"],
        "record": mined["record"],
        "rules": job.keep("rules", driver.carry_out(assoc.rules_stage, **mined)),
    }
    summed = driver.carry_out(
        assoc.summary_stage,
        tables=standard | {"rule_record": f"({assoc.rule_record(settings)})"},
        settings=settings,
        output=job.location,
    )
    tables = {
        "rules": standard["rules"],
        "itemsets": standard["itemsets"],
        "summary": f"({summed['summary']})",
        **assoc.item_tables(standard["itemsets"], settings),
    }
    if assoc.has_expectation(settings):
        known = {"record": summed["record"], "sizes": mined.get("sizes")}
        found = driver.carry_out(
            assoc.findings_stage, stored=standard, settings=settings, known=known
        )
        tables["findings"] = driver.store("findings", found["tables"]["findings"])
    if classes := settings["size_classes"]:
        tables["size_classes"] = standard["size_classes"] = classes["table"]
    tables = assoc.laid_out(tables | other_tables, settings, summed["record"]["max_size"])
    job.write(tables)
    return Result(driver, tables, standard, settings)


def profile(
    source: Any, table: str | None = None, **arguments: Unpack[ProfileArguments]
) -> Profile:
    """Describe a source's baskets and items, and suggest a support. Sources are as for `mine`."""
    job = Job(source, {"table": table, **arguments}, ["source"])
    with job.running() as driver, job.reading() as opened:
        found = job.analyse(driver.assoc.profile_stage, source=opened)["tables"]
        return Profile(
            driver, {"supports": f"({found['supports']})", "summary": f"({found['run']})"}
        )


def clean(connection: Any = None, **arguments: Unpack[CleanArguments]) -> list[dict[str, Any]]:
    """Remove the work tables that killed runs left in a schema, and list those that it found."""
    job = Job(connection, arguments, ["clean"])
    with closing(job.driver), job.running() as driver:
        if not driver.engine.schema:
            raise AssocError("Name the schema to clean with `dbt_project` or `work_schema`.")
        place = {"schema": driver.engine.schema, "now": time.time()}
        return list(driver.carry_out(driver.assoc.clean_stage, settings=job.settings, **place))
