"""Rules that differ between segments or periods, and stored rules on other data."""

import random
from datetime import date, timedelta
from itertools import pairwise

import pyarrow.csv
import pytest

import assoc_orchestrator as assoc
from support import chance, change, oracle, shop
from support.project import shared_file
from support.shop import KEYS, ROWS, baskets_of

STORES = ["east", "north", "south"]


def in_stores(*stores):
    return [row for row in ROWS if row[3] in stores]


def assert_is_brute_force(result, column, groups, is_frequent, max_size=2, by_customer=False):
    """`groups` has the rows of both groups of each comparison, by the first one's name."""
    rows = {(r[column], tuple(r["antecedent"]), tuple(r["consequent"])): r for r in result}
    assert len(rows) == len(result)
    tests = {}
    for (name, left, right), row in rows.items():
        ours, theirs = map(baskets_of, groups[name])
        for prefix, baskets in (("", ours), ("against_", theirs)):
            counts = ["", "antecedent_", "consequent_", "total_"]
            found = tuple(row[f"{prefix}{count}basket_count"] for count in counts)
            assert found == oracle.counts(baskets, left, right)
            expected = chance.expected(baskets, left, right)
            assert row[f"{prefix}expected_basket_count"] == pytest.approx(expected)
        weight = (
            min(customer_share(part, left + right) for part in groups[name]) if by_customer else 1
        )
        tests[name, left, right] = test = change.p_value(ours, theirs, left, right, weight)
        assert row["p_value"] == (test and pytest.approx(test[0], rel=1e-6, abs=0))
    assert {key: row["change"] for key, row in rows.items()} == change.changes(tests)

    wanted = {
        (name, items)
        for name, parts in groups.items()
        for baskets in map(baskets_of, parts)
        for items, count in oracle.itemsets(baskets, 1, max_size).items()
        if items[1:] and is_frequent(count, len(baskets))
    }
    assert {(name, tuple(sorted(left + right))) for name, left, right in rows} == wanted
    assert len(rows) == sum(len(items) if items[2:] else 1 for _, items in wanted)


def customer_share(rows, items):
    baskets = {}
    for basket, item, customer, *_ in rows:
        baskets.setdefault((basket, customer), set()).add(item)
    customers = [customer for (_, customer), held in baskets.items() if held >= set(items)]
    return len(set(customers)) / len(customers) if customers else 1


@pytest.mark.every_engine("bigquery")
def test_each_segment_is_compared_with_the_rest(engine):
    result = shop.run(engine, "compare", by="store", min_count=12, max_size=3)
    groups = {name: (in_stores(name), in_stores(*{*STORES} - {name})) for name in STORES}
    assert_is_brute_force(result, "store", groups, lambda count, _: count >= 12, max_size=3)
    first = result.rows()[0]
    assert (first["store"], first["rule_text"], first["change"]) == (
        "north",
        "{5} => {6}",
        "stronger",
    )


def test_segments_are_compared_with_one_and_customers_count_once(engine):
    result = shop.run(
        engine, "compare", by="store", against="South", min_support=0.06, customer="customer"
    )
    groups = {name: (in_stores(name), in_stores("south")) for name in STORES[:2]}
    assert_is_brute_force(result, "store", groups, lambda n, total: n / total >= 0.06, 2, True)
    assert {row["against"] for row in result} == {"south"}


@pytest.mark.every_engine("bigquery")
def test_each_period_is_compared_with_the_one_before(engine):
    rows = [*ROWS, (-1, 1, 1, "east", None, 0.0)]
    result = shop.run(engine, "compare", rows, time="day", period="quarter", min_count=8)
    quarters = [[row for row in ROWS if (int(row[4][5:7]) + 2) // 3 == q] for q in (1, 2, 3)]
    groups = {"2026-Q2": quarters[1::-1], "2026-Q3": quarters[:0:-1]}
    assert_is_brute_force(result, "period", groups, lambda count, _: count >= 8)
    assert result.summary["baskets_without_time"] == 1


@pytest.mark.parametrize(
    ("period", "name"),
    [
        ("day", date.isoformat),
        ("week", lambda day: (day - timedelta(day.weekday())).isoformat()),
        ("month", lambda day: day.isoformat()[:7]),
        ("year", lambda day: day.isoformat()[:4]),
    ],
)
def test_periods_follow_the_calendar(engine, period, name):
    starts = [date(1899, 12, 29), date(1900, 2, 27), date(1969, 12, 29), date(2000, 2, 27)]
    days = [start + timedelta(n) for start in [*starts, date(2024, 12, 28)] for n in range(5)]
    rows = [
        (n, item, 1, "", f"{day} 23:59:00", 0.0) for n, day in enumerate(days) for item in (1, 2)
    ]
    result = shop.run(engine, "compare", rows, time="day", period=period)
    assert sorted((row["against"], row["period"]) for row in result) == list(
        pairwise(sorted(set(map(name, days))))
    )


def test_an_item_in_season_changes_nothing():
    rng, rows = random.Random(3), []
    for basket in range(8000):
        shares = {"berries": 0.4 if basket % 2 else 0.1} | dict.fromkeys("abcdefghijkl", 0.3)
        rows += [(basket, item, basket % 2) for item in shares if rng.random() < shares[item]]
    result = assoc.compare(shop.frame(rows, ["basket", "item", "summer"]), by="summer", **KEYS)
    assert {row["change"] for row in result} == {"same"}


def test_the_rows_of_a_table_are_compared_by_plain_lift():
    rows = [(n % 2, n % 3, n % 3 if n % 2 else n % 5) for n in range(600)]
    result = assoc.compare(shop.frame(rows, ["half", "a", "b"]), shape="table", by="half")
    first = result.rows()[0]
    assert (first["half"], first["adjusted_lift"], first["against_adjusted_lift"]) in [
        (1, 3, 1),
        (1, 0, 1),
        (0, 1, 3),
        (0, 1, 0),
    ]
    assert " rows), against " in first["comparison_text"]


def test_scores_use_the_same_test(engine):
    earlier, later = in_stores("south"), in_stores("north")
    mined = shop.run(engine, "mine", earlier, min_count=2, max_size=3, min_confidence=0)
    scores = shop.run(engine, "score", later, rules=mined)
    rows = {(tuple(row["antecedent"]), tuple(row["consequent"])): row for row in scores.rules}
    tests = {key: change.p_value(baskets_of(later), baskets_of(earlier), *key) for key in rows}
    assert {key: row["change"] for key, row in rows.items()} == change.changes(tests)
    for key, test in tests.items():
        assert rows[key]["p_value"] == (test and pytest.approx(test[0], rel=1e-6, abs=0))
    assert rows[(5,), (6,)]["change"] == "stronger"
    assert scores.summary["stronger"] == sum(row["change"] == "stronger" for row in rows.values())


def test_two_random_halves_of_groceries_show_no_change():
    lines = pyarrow.csv.read_csv(shared_file("groceries_long.csv"))
    halves = [oracle.text_id(str(basket)) % 2 for basket in lines["basket"].to_pylist()]
    lines = lines.append_column("half", pyarrow.array(halves))
    mined = assoc.mine(lines, where="half = 0", **KEYS)
    for summary in (
        assoc.compare(lines, by="half", **KEYS).summary,
        assoc.score(lines, rules=mined, where="half = 1").summary,
    ):
        assert (summary["stronger"], summary["weaker"]) == (0, 0)
        assert summary["same"] > 1000


def test_berries_and_grapes_change_in_complete_journey():
    result = assoc.compare(
        shared_file("completejourney_transactions.parquet"),
        products=shared_file("completejourney_products.parquet"),
        basket="basket_id",
        item="product_id",
        level="product_category",
        where="month(transaction_timestamp) > 6",
        time="transaction_timestamp",
        period="quarter",
        min_count=40,
    )
    first = result.comparison.to_arrow().slice(0, 1).to_pylist()[0]
    assert first["rule_text"] == "{BERRIES} => {GRAPES}"
    lifts = first["against_adjusted_lift"], first["adjusted_lift"]
    assert lifts == pytest.approx((1.52, 2.65), abs=0.01)
    assert result.summary["stronger"] + result.summary["weaker"] == 4


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({}, "give either `by`, or `time` with `period`"),
        ({"by": "store", "time": "day"}, "give either"),
        ({"by": "store", "against": "west"}, 'give `against` one such as "east"'),
        ({"time": "day", "period": "year"}, "All baskets are in 2026.*a shorter `period`"),
        ({"time": "customer", "period": "week"}, "has numbers.*give it as `by`"),
        ({"by": "customer", "max_rules": 100}, "in 40 groups takes"),
    ],
)
def test_mistakes_are_named(settings, message):
    with pytest.raises(assoc.AssocError, match=message):
        assoc.compare(shop.frame(), **KEYS, **settings)
