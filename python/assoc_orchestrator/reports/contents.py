"""Read the rows that a report shows. Every group of tables is optional."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from assoc_orchestrator.runtime.driver import Driver
from assoc_orchestrator.runtime.engine import Row
from assoc_orchestrator.runtime.text import printable
from assoc_orchestrator.storage.restore import load_record, standard_sequence_rules, standard_tables

Tables = Mapping[str, str]

_RULE_LISTS = 4
_FINDINGS = 100
_ITEMS = 15
_RULES_PER_SIDE = 25
_COMPARED_SEGMENTS = 8
_EXCLUSIVES = 5
_REASONS = 50
_ROWS_PER_REASON = 10
_EXCEPTIONS_PER_ROW = 5
# These become text here, since a browser would round a long number.
_ITEM_COLUMNS = ("items", "antecedent", "consequent")


@dataclass(frozen=True)
class Limits:
    """The most rows of each kind that a page holds."""

    rules: int
    segments: int
    outliers: int
    sequences: int
    items: int = 40_000
    item_rules: int = 40_000


def read_contents(driver: Driver, tables: Tables, limits: Limits) -> dict[str, Any]:
    """The page's rows. Its `catalog`, which answers for each item, is packed apart from them."""
    assoc = driver.assoc
    summaries = tables.keys() & assoc.stored_kinds()
    contents: dict[str, Any] = {name: _summary(driver, tables[name]) for name in sorted(summaries)}
    if {"rules", "itemsets", "summary"} <= tables.keys():
        contents |= _baskets(driver, _standard(driver, tables), limits)
        if findings := tables.get("findings"):
            select = assoc.leading_findings(findings, contents["baskets"]["by"], _FINDINGS)
            contents["findings"] = _listed(driver, findings, select)
    if findings := tables.get("sequence_findings"):
        select = assoc.report_sequence_findings(findings, _FINDINGS)
        contents["sequence_findings"] = _listed(driver, findings, select)
    if "outliers" in tables:
        contents["outliers"] = _outliers(driver, tables, limits.outliers)
    if {"sequence_rules", "sequence_summary"} <= tables.keys():
        tables = {**tables, "sequence_rules": standard_sequence_rules(driver, tables)}
    if chains := tables.get("sequences"):
        select = assoc.report_sequences(chains, limits.sequences)
        contents["sequences"] = _listed(driver, chains, select)
    if chains and (rules := tables.get("sequence_rules")):
        is_adjusted = _has(driver, rules, "surprise")
        select = assoc.report_sequence_rules(rules, chains, is_adjusted, limits.sequences)
        contents["sequence_rules"] = _listed(driver, rules, select)
    if rivals := tables.get("substitutes"):
        has_labels = _has(driver, rivals, "item_label")
        select = assoc.report_substitutes(rivals, has_labels, limits.rules)
        contents["substitutes"] = _listed(driver, rivals, select)
    if changes := tables.get("comparison"):
        select = assoc.report_comparison(changes, limits.sequences)
        contents["comparison"] = _listed(driver, changes, select)
    return contents


def _has(driver: Driver, relation: str, column: str) -> bool:
    return driver.place_of(column, relation) is not None


def _listed(driver: Driver, relation: str, select: str) -> Row:
    """The selected rows of a table, and how many it has in all."""
    return {"count": _count(driver, relation), "rows": _read(driver, select)}


def _summary(driver: Driver, relation: str) -> Row:
    """A report gets passed around, so it leaves out the folders of its author's machine."""
    summary = _read(driver, f"select * from {relation} as summary")[0]
    source = PurePath(summary["source"])
    return summary | {"output": None} | ({"source": source.name} if source.is_absolute() else {})


def _standard(driver: Driver, tables: Tables) -> Tables:
    if not _has(driver, tables["rules"], "rule_id"):
        return {**tables, **standard_tables(driver, dict(tables))}
    itemsets = tables.get("standard_itemsets", tables["itemsets"])
    return {**tables, "itemsets": itemsets, "record": tables["summary"]}


def _baskets(driver: Driver, tables: Tables, limits: Limits) -> Row:
    assoc, rules, itemsets = driver.assoc, tables["rules"], tables["itemsets"]
    settings = load_record(driver, {"summary": tables["record"], "itemsets": itemsets})["settings"]
    settings = settings | {"is_adjusted": _has(driver, rules, "surprise")}
    count, by = _count(driver, rules), settings.get("by")
    quota = limits.rules // _RULE_LISTS if count > limits.rules else None
    selects = {
        "rules": assoc.report_rules(rules, settings, quota),
        "items": assoc.report_items(itemsets, settings, _ITEMS),
    }
    if by:
        selects["segments"] = assoc.report_segments(itemsets, rules, by, limits.segments)
        selects["segment_items"] = assoc.report_segment_items(
            itemsets, settings, limits.segments, _ITEMS
        )
    if by and settings["is_adjusted"]:
        compared = itemsets, rules, settings, _COMPARED_SEGMENTS
        selects["segment_pairs"] = assoc.report_segment_pairs(*compared, limits.segments // 4)
        selects["segment_exclusives"] = assoc.report_segment_exclusives(*compared, _EXCLUSIVES)
    if quota:
        selects["grid"] = assoc.report_rule_grid(rules)
    found = {name: _read(driver, select) for name, select in selects.items()}
    return {
        "baskets": {"rule_count": count, "quota": quota, "by": _plain(by), **found},
        "catalog": _catalog(driver, tables, settings, limits, has_all_rules=not quota),
    }


def _catalog(
    driver: Driver, tables: Tables, settings: Row, limits: Limits, *, has_all_rules: bool
) -> Row:
    """Every item, and enough rules for each, whichever the page's own list leaves out."""
    assoc, rules = driver.assoc, tables["rules"]
    items = _read(driver, assoc.report_items(tables["itemsets"], settings, limits.items))
    counts = _read(driver, assoc.report_item_rule_counts(rules, settings))
    each = min(limits.item_rules // (2 * len(counts) or 1), _RULES_PER_SIDE)
    rule_counts = {row["item_name"]: row["rule_count"] for row in counts}
    for item in items:
        (item["name"],) = item.pop("items")
        item["rule_count"] = rule_counts.get(item["name"], 0)
    catalog = {"items": items, "is_whole": len(items) < limits.items}
    if each and not has_all_rules:
        catalog["rules"] = _read(driver, assoc.report_item_rules(rules, settings, each))
    if rare := tables.get("too_rare"):
        catalog["rare"] = _read(driver, assoc.report_rare_items(rare, 3 * limits.items))
        catalog["rare_count"] = _count(driver, rare)
    return catalog


def _outliers(driver: Driver, tables: Tables, limit: int) -> Row:
    assoc, outliers = driver.assoc, tables["outliers"]
    keys = driver.columns(outliers)[: driver.place_of("rules_held", outliers)]
    ids = [column["name"] for column in keys]
    broken = tables.get("exceptions")
    has_reasons = _has(driver, outliers, "reason")
    reasons = assoc.report_outlier_reasons(outliers, ids, has_reasons, _REASONS, _ROWS_PER_REASON)
    return {
        **_read(driver, assoc.report_outlier_counts(outliers))[0],
        "ids": _plain(ids),
        "reasons": _read(driver, reasons),
        "rows": _read(driver, assoc.report_outliers(outliers, ids, limit)),
        "exceptions": _read(driver, assoc.report_exceptions(broken, limit, _EXCEPTIONS_PER_ROW))
        if broken
        else [],
    }


def _count(driver: Driver, relation: str) -> int:
    return int(driver.read(driver.assoc.report_row_count(relation))[0]["row_count"])


def _read(driver: Driver, select: str) -> list[Row]:
    return [
        {
            name: _plain([str(item) for item in value] if name in _ITEM_COLUMNS else value)
            for name, value in row.items()
        }
        for row in driver.read(select)
    ]


def _plain(value: Any) -> Any:
    """A value that JSON can hold, with control characters spelled out as in the terminal."""
    if isinstance(value, str):
        return printable(value)
    if value is None or isinstance(value, int):
        return value
    if hasattr(value, "__len__"):
        return [_plain(element) for element in value]
    if hasattr(value, "__float__"):
        return float(value) if math.isfinite(value) else None
    return str(value)
