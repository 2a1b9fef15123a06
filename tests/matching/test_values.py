"""The money behind itemsets, rules and items."""

from fractions import Fraction

import pytest

import assoc_orchestrator as assoc
from support import shop
from support.shop import CATEGORY, KEYS, ROWS


def values(rows, items, as_item=lambda item: item):
    """The value of these items in the baskets that hold them all, and those baskets' mean value."""
    baskets = {}
    for basket, item, *_, amount in rows:
        baskets.setdefault(basket, []).append((as_item(item), Fraction(str(amount))))
    holding = [lines for lines in baskets.values() if set(items) <= {item for item, _ in lines}]
    own = sum(amount for lines in holding for item, amount in lines if item in items)
    return own, sum(amount for lines in holding for _, amount in lines) / len(holding)


@pytest.mark.every_engine("bigquery")
def test_rules_and_items_have_their_exact_value(engine):
    rows = ROWS[:300] + ROWS[:40]
    result = shop.run(engine, "mine", rows, value="amount", exclude_item=8, min_count=3, max_size=3)
    rules = result.rules.rows()
    assert any(rule["antecedent_size"] == 2 for rule in rules)
    for rule in rules:
        own, mean = values(rows, [*rule["antecedent"], *rule["consequent"]])
        assert (rule["itemset_value"], rule["mean_basket_value"]) == (float(own), float(mean))
        beyond = 1 - rule["expected_basket_count"] / rule["basket_count"]
        assert rule["excess_value"] == pytest.approx(own * beyond)
    for item in result.items:
        own, mean = values(rows, [item["item"]])
        assert item["item_value"] == float(own)
        assert item["mean_rest_value"] == pytest.approx(mean - own / item["basket_count"])


def test_value_follows_levels_and_segments(engine):
    result = shop.run(engine, "mine", value="amount", level="category", by="store", min_count=5)
    for itemset in result.itemsets:
        rows = [row for row in ROWS if row[3] == itemset["store"]]
        own, mean = values(rows, itemset["items"], lambda item: CATEGORY.get(item, str(item)))
        assert (itemset["itemset_value"], itemset["mean_basket_value"]) == (float(own), float(mean))


@pytest.mark.parametrize(
    "cells",
    [["1200.5", "0.25", ""], ["$1,200.50", "$0.25", " "], ["1.200,50 €", "0,25 €", ""]],
)
def test_money_is_read_as_it_is_written(engine, cells):
    table = engine.load(
        ["basket", "item", "paid"], [(n, "tea", cell) for n, cell in enumerate(cells)]
    )
    (tea,) = engine.call("mine", table, value="paid", min_count=1, **KEYS).items
    assert (tea["basket_count"], tea["item_value"]) == (3, 1200.75)


def test_a_returned_item_has_no_value_in_its_basket(engine):
    rows = [(1, "tea", 2, 4.0), (1, "tea", -2, -4.0), (1, "jam", 1, 3.0), (2, "tea", 1, 2.0)]
    table = engine.load(["basket", "item", "units", "paid"], rows)
    items = engine.call("mine", table, value="paid", quantity="units", min_count=1, **KEYS).items
    assert {row["item"]: row["item_value"] for row in items} == {"tea": 2, "jam": 3}


def test_findings_can_be_ranked_by_value():
    pairs = [("ab", 60, 1.0), ("cd", 30, 9.0), ("ef", 20, 1.0), ("gh", 20, 1.5)]
    rows = [
        (f"{pair}{number}", item, price)
        for pair, count, price in pairs
        for number in range(count)
        for item in pair
    ]
    lines = shop.frame(rows, ["basket", "item", "paid"])
    mined = assoc.mine(lines, value="paid", **KEYS)
    ranked = assoc.rules(mined, rank_by="excess_value").findings.rows()
    assert ["".join(row["items"]) for row in ranked] == ["cd", "ab", "gh", "ef"]
    assert "sold for 540, of which 415 is beyond chance" in ranked[0]["finding_text"]
    assert [row["items"] for row in mined.findings] != [row["items"] for row in ranked]
    with pytest.raises(assoc.AssocError, match="mined with `value`"):
        assoc.mine(lines, rank_by="excess_value", **KEYS)


def test_a_filter_keeps_the_customers_and_the_money(engine):
    settings = {"customer": "customer", "value": "amount", "min_count": 5, "max_size": 2}
    filtered = shop.run(engine, "mine", where="store = 'north'", **settings)
    alone = shop.run(engine, "mine", [row for row in ROWS if row[3] == "north"], **settings)
    assert filtered.items.rows() == alone.items.rows()
