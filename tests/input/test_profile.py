"""The profile of a source."""

import random
from collections import Counter

import pytest

from support import oracle
from support.command import assoc_rules
from support.project import shared_file


@pytest.mark.every_engine("spark", "bigquery")
def test_a_profile_matches_brute_force(engine):
    rng = random.Random(1)
    baskets = [[int(40 * rng.random() ** 2) for _ in range(rng.randint(1, 9))] for _ in range(300)]
    rows = [(key, item) for key, basket in enumerate(baskets) for item in basket]
    profile = engine.call("profile", engine.load(["b", "i"], rows), basket="b", item="i")

    sizes = sorted(len(set(basket)) for basket in baskets)
    expected = {
        "total_basket_count": 300,
        "item_count": 40,
        "min_basket_size": sizes[0],
        "median_basket_size": sizes[149],
        "p99_basket_size": sizes[296],
        "max_basket_size": sizes[-1],
        "mean_basket_size": sum(sizes) / 300,
    }
    assert {name: profile.summary[name] for name in expected} == expected
    assert profile.summary["commonest_items"][0] == "0"

    rungs = profile.supports.rows()
    assert len(rungs) > 5
    for rung in rungs:
        found = Counter(map(len, oracle.itemsets(baskets, rung["min_count"], 2)))
        assert (rung["frequent_items"], rung["frequent_pairs"]) == (found[1], found[2])
    suggested = [rung["min_support"] for rung in rungs if rung["is_suggested"]]
    assert suggested == [profile.summary["suggested_min_support"]]


def test_a_single_line_has_a_profile(engine):
    profile = engine.call("profile", engine.load(["b", "i"], [(1, "a")]), basket="b", item="i")
    assert [rung["frequent_pairs"] for rung in profile.supports.rows()] == [0]


def test_the_command_suggests_a_support():
    source = shared_file("groceries_long.csv")
    printed = assoc_rules("profile", source, "--basket", "basket", "--item", "item").stdout
    assert "Start with --min-support 0.005" in printed
    assert "whole milk" in printed
