"""Take up stored results where their run left off."""

from collections.abc import Mapping
from typing import Any

from assoc_orchestrator.runtime.driver import Driver, Run


def load_record(driver: Driver, stored: Mapping[str, str]) -> dict[str, Any]:
    """How stored itemsets were mined (see macros/stored/load.sql)."""
    run = driver.new_run({}, {})
    run["stored"] = {"record": stored["summary"], "itemsets": _standard_itemsets(stored)}
    return dict(driver.carry_out(run, driver.assoc.load_record))


def _standard_itemsets(stored: Mapping[str, str]) -> str:
    return stored.get("standard_itemsets", stored["itemsets"])


def restored_run(driver: Driver, stored: dict[str, str], settings: dict[str, Any]) -> Run:
    """A run that stands where mining ended. Its settings gain those that shaped the itemsets."""
    assoc, record = driver.assoc, load_record(driver, stored)
    settings |= assoc.with_mined_settings(settings, record["settings"])
    assoc.check_combination(
        settings, {name: settings.get(name) or False for name in ("by", "layout")}
    )
    run = driver.new_run(settings, {})
    # Copied, since the new results may take the place of the stored ones.
    itemsets = f"select * from {_standard_itemsets(stored)} as stored"
    run["itemsets"] = driver.store(run, "itemsets", itemsets)
    run["record"] = driver.store(run, "record", assoc.record_of(record["relation"]))
    return run


def standard_tables(driver: Driver, stored: dict[str, str]) -> dict[str, str]:
    """All itemsets, their rules and the record. Rules in another tool's layout are remade."""
    if "standard_itemsets" not in stored:
        return stored | {"record": stored["summary"]}
    assoc = driver.assoc
    summary = assoc.plain_rows(driver.read(f"select * from {stored['summary']} as summary"))[0]
    given = {name: summary.get(name) for name in assoc.settings_of(["rules"])}
    run = restored_run(driver, stored, assoc.resolve_settings(given, ["rules"]))
    rules = driver.store(run, "rules", driver.carry_out(run, assoc.start_rules))
    return {"itemsets": run["itemsets"], "rules": rules, "record": run["record"]}
