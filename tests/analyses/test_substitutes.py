"""Items that the same customers buy, but not together."""

import random
from itertools import permutations
from math import comb, log

import pytest

import assoc_orchestrator as assoc
from support import change, oracle, shop
from support.project import shared_file
from support.shop import CATEGORY, KEYS, baskets_of


def brute_force(rows, min_count, group=lambda item: 0):
    rows = [row for row in rows if row[2] is not None]
    baskets = baskets_of(rows)
    histories = [baskets_of(r for r in rows if r[2] == who) for who in {row[2] for row in rows}]
    items = [i for i in {row[1] for row in rows} if oracle.count(baskets, [i]) >= min_count]
    pairs = [(a, b) for a, b in permutations(items, 2) if group(a) == group(b) is not None]
    found = {}
    for pair in pairs:
        terms = [oracle.count(h, pair[:1]) * oracle.count(h, pair[1:]) / len(h) for h in histories]
        count, expected = oracle.count(baskets, pair), sum(terms)
        if count < expected and change.poisson_ratio(count, expected) >= log(len(pairs) / 2 / 0.05):
            surprise = -change.poisson_ratio(count, expected)
            found[pair] = pytest.approx((sum(map(bool, terms)), count, expected, surprise))
    return found


def found_in(result):
    columns = ["shared_customer_count", "basket_count", "expected_basket_count", "surprise"]
    return {(r["item"], r["substitute"]): tuple(r[name] for name in columns) for r in result}


def shoppers(seed):
    """Baskets take one of the items 0 to 2, and rarely both 3 and 4. Some lack a customer."""
    rng, rows = random.Random(seed), []
    for basket in range(600):
        items = [*rng.choices([0, 1, 1, 2]), *rng.choices([3, 4], k=1 + (rng.random() < 0.2))]
        items += [item for item in (5, 6, 7) if rng.random() < 0.3]
        customer = rng.choice([None, *range(25)])
        rows += [(basket, item, customer, "", "", 0.0) for item in items]
    return rows


@pytest.mark.every_engine("spark", "bigquery")
def test_substitutes_are_those_of_brute_force(engine):
    rows = shoppers(1)
    result = shop.run(engine, "substitutes", rows, customer="customer", min_count=20)
    assert found_in(result) == brute_force(rows, 20)
    assert len(result) == 8
    assert result.summary["tested_pair_count"] == comb(8, 2)
    assert result.summary["baskets_without_customer"] == len({r[0] for r in rows if r[2] is None})
    ranked = [(row["rank"], row["surprise"]) for row in result if row["item"] == 1]
    assert [rank for rank, _ in sorted(ranked, key=lambda row: row[1])] == [1, 2]


def test_within_tests_the_pairs_of_a_category_and_shows_names(engine):
    result = shop.run(engine, "substitutes", customer="customer", within="category", label="name")
    assert found_in(result) == brute_force(shop.ROWS, 10, CATEGORY.get)
    assert result.summary["tested_pair_count"] == 3
    assert "40 customers buy both Small milk and Large milk, but never together" in repr(result)


def test_different_customers_make_no_substitutes():
    rows = [(n, item, n % 20) for n in range(800) for item in ("tea" if n % 2 else "ale", "egg")]
    result = assoc.substitutes(shop.frame(rows, shop.NAMES[:3]), customer="customer", **KEYS)
    assert len(result) == 0
    assert "No two items avoid each other" in repr(result)


def test_an_item_that_is_bought_on_trips_of_its_own_replaces_nothing():
    rng, rows = random.Random(2), []
    for basket in range(2000):
        groceries = [f"food {n}" for n in range(12) if rng.random() < 0.6]
        items = ["petrol"] if rng.random() < 0.15 else [*groceries, rng.choice(["cola", "soda"])]
        rows += [(basket, item, basket % 30) for item in items]
    result = assoc.substitutes(shop.frame(rows, shop.NAMES[:3]), customer="customer", **KEYS)
    assert found_in(result).keys() == {("cola", "soda"), ("soda", "cola")}
    assert result.summary["solitary_items"] == "petrol"


def test_the_default_count_rises_to_fit_and_a_given_one_is_refused():
    rows, settings = shoppers(1), {"customer": "customer", "max_candidates": 200, **KEYS}
    result = assoc.substitutes(shop.frame(rows), **settings)
    count = result.summary["min_count"]
    assert found_in(result) == brute_force(rows, count) != {}
    with pytest.raises(assoc.AssocError, match=f"set `min_count` to {count},"):
        assoc.substitutes(shop.frame(rows), min_count=count - 1, **settings)
    with pytest.raises(assoc.AssocError, match="Name the customer column"):
        assoc.substitutes(shop.frame(rows), **KEYS)


def test_two_sizes_of_milk_come_first_in_complete_journey():
    result = assoc.substitutes(
        shared_file("completejourney_transactions.parquet"),
        products=shared_file("completejourney_products.parquet"),
        basket="basket_id",
        item="product_id",
        customer="household_id",
        where="quantity > 0",
        within="product_category",
        min_count=100,
    )
    shared, count, expected, _ = min(found_in(result).values(), key=lambda row: row[-1])
    assert (shared, count, round(expected)) == (776, 67, 667)
