"""Take up stored results where their run left off."""

import json
from typing import Any

from assoc_orchestrator.driver import Driver, Run


def restored_run(driver: Driver, stored: dict[str, str], settings: dict[str, Any]) -> Run:
    """A run that stands where mining ended. Its settings gain those that shaped the itemsets."""
    assoc, run = driver.assoc, driver.new_run(settings, {})
    # Copied, since the new results may take the place of the stored ones.
    itemsets = stored.get("standard_itemsets", stored["itemsets"])
    run["itemsets"] = driver.store(run, "itemsets", f"select * from {itemsets} as stored")
    run["record"] = driver.store(run, "record", assoc.record_of(stored["summary"]))
    record = assoc.plain_rows(driver.read(f"select * from {run['record']}"))[0]
    settings |= {name: json.loads(record[name] or "null") for name in assoc.question_settings()}
    settings |= assoc.settings_in_columns([column["name"] for column in driver.columns(itemsets)])
    settings["itemsets"] = record["itemset_kind"]
    assoc.check_combination(
        settings, {name: settings.get(name) or False for name in ("by", "layout")}
    )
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
