"""Results of format version 1 stay readable.

format_1/ is what version 0.1.0 wrote for BASKETS with --min-confidence 0.6 --format csv. Never make
it anew: users hold such folders. A new format gets a folder beside it.
"""

import csv
import json
from pathlib import Path

import pytest

from assoc_orchestrator import load, mine, recommend, report, rules
from support.reports import contents, lines

FOLDER = Path(__file__).with_name("format_1")
BASKETS = [
    *[["jam", "tea", "007"]] * 2,
    ["jam", "tea"],
    *[["jam", "salt, fine"]] * 2,
    *[["=crème", "tea"]] * 2,
]


def written(table):
    with (FOLDER / f"{table}.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("table", ["itemsets", "rules"])
def test_it_opens_with_the_ids_and_values_that_mining_gives_today(table):
    results = load(FOLDER), mine(lines(BASKETS), basket="b", item="i", min_confidence=0.6)
    names = list(written(table)[0])
    stored, fresh = (
        sorted([row[name] for name in names] for row in getattr(result, table))
        for result in results
    )
    assert stored == fresh
    assert len(stored) == len(written(table))


def test_its_summary_opens_whole():
    saved, result = json.loads((FOLDER / "summary.json").read_text("utf-8")), load(FOLDER)
    names = saved["column_types"]["summary"]
    assert {name: result.summary[name] for name in names} == {name: saved[name] for name in names}
    assert "17 rows of orders.csv: 7 baskets, 5 items" in repr(result)


def test_rules_are_made_again():
    again = rules(FOLDER, min_confidence=0.9, min_lift=2)
    assert [rule["rule_text"] for rule in again.rules] == ["{007} => {jam, tea}"]
    assert again.summary["rows_without_basket"] == 1


def test_it_recommends(tmp_path):
    assert [offer["item"] for offer in recommend(rules=FOLDER, cart="=crème")] == ["tea"]
    (tmp_path / "carts.csv").write_text('order,product\nA,"salt, fine"\nA,egg\n')
    (offer,) = recommend(tmp_path / "carts.csv", rules=FOLDER)
    assert (offer["order"], offer["item"]) == ("A", "jam")


def test_it_is_reported():
    assert len(contents(report(FOLDER).html)["baskets"]["rules"]) == 10
