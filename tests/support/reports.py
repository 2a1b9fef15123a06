"""What the tests of the report share: small inputs, and a way to see what a page holds."""

import json
import re

import duckdb
import pyarrow

from assoc_orchestrator.runtime.driver import Driver, Watcher

BASKETS = [["jam", "tea"]] * 3 + [["jam", "steak"], ["egg", "steak"], ["egg", "steak"], ["egg"]]
LONG_ID = 2**62 + 1
ODD_NAME = '<i>"shop"</i>'

OUTLIERS = {
    "outliers": {
        ODD_NAME: ["north", "<b>south</b>", None],
        "place": [1, LONG_ID, 3],
        "rules_held": [4, 1, 2],
        "rules_broken": [0, 2, 0],
        "exception_score": [0.0, 1.9, 0.0],
        "fpof": [0.5, None, 0.4],
        "score": [0.1, 0.9, 0.0],
        "rank": [2, 1, 3],
        "explanation": [None, "Has jam but no <tea>.", None],
    },
    "exceptions": {
        ODD_NAME: ["<b>south</b>"] * 2,
        "place": [LONG_ID] * 2,
        "rank": [1, 1],
        "rule_id": [7, 8],
        "rule_text": ["{jam} => {<tea>}", "{jam} => {egg}"],
        "support": [0.4, 0.3],
        "confidence": [0.99, 0.91],
        "explanation": ["Has jam but no <tea>.", "Has jam but no egg."],
    },
    "outlier_summary": {"source": ["visits.csv"], "rows_read": [3]},
}
SEQUENCES = {
    "sequences": {
        "sequence_id": [1, 2],
        "sequence_text": ["{D}", "{D} > {B, F} > {A}"],
        "items": [["D"], ["D", "B", "F", "A"]],
        "element_numbers": [[1], [1, 2, 2, 3]],
        "element_count": [1, 3],
        "customer_count": [4, 2],
        "support": [1.0, 0.5],
        "median_gap": [None, 1.0],
    },
    "sequence_rules": {
        "rule_id": [2],
        "antecedent_text": ["{D} > {B, F}"],
        "consequent_text": ["{A}"],
        "antecedent_size": [3],
        "customer_count": [2],
        "antecedent_customer_count": [3],
        "support": [0.5],
        "confidence": [2 / 3],
        "lift": [4 / 3],
        "median_gap": [2.5],
    },
    "sequence_summary": {"source": ["visits.csv"], "rows_read": [27], "time_unit": ["days"]},
}


def lines(baskets):
    rows = [{"b": key, "i": item} for key, basket in enumerate(baskets) for item in basket]
    return pyarrow.Table.from_pylist(rows)


def loaded(engine, groups):
    """A driver on a test engine, and these tables there by name."""
    tables = {
        name: engine.load(list(columns), list(zip(*columns.values(), strict=True)))
        for name, columns in groups.items()
    }
    driver = Driver(engine.opened(), Watcher())
    driver.finish()
    return driver, tables


def contents(html):
    return json.loads(re.search(r'<script id="contents"[^>]*>(.*?)</script>', html)[1])


def as_dbt_leaves(results, database, schema):
    """Copy a results folder to tables with the packaged models' names, and no mark of ours."""
    with duckdb.connect(database) as connection:
        connection.execute(f"create schema if not exists {schema}")
        for file in ("findings.parquet", "rules.parquet", "itemsets.parquet", "summary.json"):
            table = f"{schema}.assoc_{file.partition('.')[0]}"
            connection.execute(f"create table {table} as from '{results / file}'")
