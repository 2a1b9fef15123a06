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


def read_contents(driver: Driver, tables: Tables, limits: Limits) -> dict[str, Any]:
    contents = {
        name: _summary(driver, tables[name])
        for name in ("summary", "outlier_summary", "sequence_summary")
        if name in tables
    }
    if {"rules", "itemsets", "summary"} <= tables.keys():
        contents["baskets"] = _baskets(driver, _standard(driver, tables), limits)
        if findings := tables.get("findings"):
            select = driver.assoc.leading_findings(findings, contents["baskets"]["by"], _FINDINGS)
            contents["findings"] = _listed(driver, findings, select)
    if findings := tables.get("sequence_findings"):
        select = driver.assoc.report_sequence_findings(findings, _FINDINGS)
        contents["sequence_findings"] = _listed(driver, findings, select)
    if "outliers" in tables:
        contents["outliers"] = _outliers(driver, tables, limits.outliers)
    if {"sequence_rules", "sequence_summary"} <= tables.keys():
        tables = {**tables, "sequence_rules": standard_sequence_rules(driver, tables)}
    for name in ("sequences", "sequence_rules"):
        if name in tables:
            select = getattr(driver.assoc, f"report_{name}")(tables[name], limits.sequences)
            contents[name] = _listed(driver, tables[name], select)
    return contents


def _listed(driver: Driver, relation: str, select: str) -> Row:
    """The selected rows of a table, and how many it has in all."""
    return {"count": _count(driver, relation), "rows": _read(driver, select)}


def _summary(driver: Driver, relation: str) -> Row:
    """A report gets passed around, so it leaves out the folders of its author's machine."""
    summary = _read(driver, f"select * from {relation} as summary")[0]
    source = PurePath(summary["source"])
    return summary | {"output": None} | ({"source": source.name} if source.is_absolute() else {})


def _standard(driver: Driver, tables: Tables) -> Tables:
    if driver.place_of("rule_id", tables["rules"]) is None:
        return standard_tables(driver, dict(tables))
    itemsets = tables.get("standard_itemsets", tables["itemsets"])
    return {**tables, "itemsets": itemsets, "record": tables["summary"]}


def _baskets(driver: Driver, tables: Tables, limits: Limits) -> Row:
    assoc, rules, itemsets = driver.assoc, tables["rules"], tables["itemsets"]
    settings = load_record(driver, {"summary": tables["record"], "itemsets": itemsets})["settings"]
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
    found = {name: _read(driver, select) for name, select in selects.items()}
    return {"rule_count": count, "quota": quota, "by": _plain(by), **found}


def _outliers(driver: Driver, tables: Tables, limit: int) -> Row:
    assoc, outliers = driver.assoc, tables["outliers"]
    keys = driver.columns(outliers)[: driver.place_of("rules_held", outliers)]
    ids = [column["name"] for column in keys]
    broken = tables.get("exceptions")
    return {
        **_read(driver, assoc.report_outlier_counts(outliers))[0],
        "ids": _plain(ids),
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
