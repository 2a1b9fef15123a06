"""Take up stored results where their run left off."""

from collections.abc import Mapping
from typing import Any

from assoc_orchestrator.runtime.driver import Driver


def load_record(driver: Driver, stored: Mapping[str, str]) -> dict[str, Any]:
    """How stored itemsets were mined (see macros/results/load.sql)."""
    record, table = stored["summary"], _standard_itemsets(stored)
    return dict(driver.carry_out(driver.assoc.record_stage, record=record, table=table))


def _standard_itemsets(stored: Mapping[str, str]) -> str:
    return stored.get("standard_itemsets", stored["itemsets"])


def restored(driver: Driver, stored: dict[str, str], settings: dict[str, Any]) -> dict[str, Any]:
    """The arguments of the macros' rules_stage, for stored itemsets and new settings."""
    assoc, record = driver.assoc, load_record(driver, stored)

    def copied(name: str, relation: str) -> str:
        """The new results may take the place of the stored ones."""
        return driver.store(name, f"select * from {relation} as stored")

    size_classes = stored.get("size_classes") and copied("size_classes", stored["size_classes"])
    settings = assoc.with_mined_settings(settings, record, size_classes)
    assoc.check_combination(
        settings, {name: settings.get(name) or False for name in ("by", "layout")}
    )
    return {
        "itemsets": copied("itemsets", _standard_itemsets(stored)),
        "record": driver.store("record", assoc.record_of(record["relation"])),
        "settings": settings,
    }


def standard_tables(driver: Driver, stored: dict[str, str]) -> dict[str, str]:
    """All itemsets, their rules and the record. Rules in another tool's layout are remade."""
    if "standard_itemsets" not in stored:
        return stored | {"record": stored["summary"]}
    assoc = driver.assoc
    summary = assoc.plain_rows(driver.read(f"select * from {stored['summary']} as summary"))[0]
    given = {name: summary.get(name) for name in assoc.settings_of(["rules"])}
    mined = restored(driver, stored, assoc.resolve_settings(given, ["rules"]))
    rules = driver.store("rules", driver.carry_out(assoc.rules_stage, **mined))
    return stored | {"itemsets": mined["itemsets"], "rules": rules, "record": mined["record"]}


def standard_sequence_rules(driver: Driver, stored: Mapping[str, str]) -> str:
    """The stored sequence rules. Those in another tool's layout are remade."""
    assoc, rules = driver.assoc, stored["sequence_rules"]
    if driver.place_of("rule_id", rules) is not None:
        return rules
    read = driver.read(f"select * from {stored['sequence_summary']} as summary")
    summary = assoc.plain_rows(read)[0]
    settings = {name: summary[name] for name in assoc.settings_of(["sequence_rules"])}
    is_adjusted = summary["format_version"] > 1
    return f"({assoc.rules_of_sequences(stored['sequences'], settings, is_adjusted)})"
