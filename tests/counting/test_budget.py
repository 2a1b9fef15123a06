"""Without a support, the count is the lowest at which the itemsets fit a budget."""

import pytest

from assoc_orchestrator.runtime.templates import load_macros
from support import chance, oracle
from support.samples import random_baskets, segmented
from support.tables import assert_equals_oracle, baskets_of, itemsets_of

BASKETS = random_baskets(4, 500, range(14), 0.45)


# The smallest budget has candidates counted on trial, and the largest is never reached.
@pytest.mark.parametrize("budget", [8, 300, 5000])
@pytest.mark.every_engine("bigquery", strategy="sparse", budget=8)
def test_the_count_is_the_lowest_that_fits(engine, strategy, decide, budget):
    decide("itemset_budget", budget)
    count = chance.lowest_count_within(BASKETS, 10, 4, budget)
    result = engine.mine(BASKETS, max_size=4, min_confidence=0.7)
    assert result.summary["min_count"] == count
    assert_equals_oracle(result, BASKETS, count, 4, 0.7)


def test_a_trial_of_larger_candidates_loses_nothing(duck, strategy, decide, monkeypatch):
    decide("itemset_budget", 150)
    monkeypatch.setattr(
        load_macros("duckdb"), "needs_trial", lambda stage, size, _: size != stage["tried_size"]
    )
    count = chance.lowest_count_within(BASKETS, 10, 5, 150)
    assert itemsets_of(duck.mine(BASKETS)) == oracle.itemsets(BASKETS, count, 5)


@pytest.mark.parametrize(
    ("settings", "count"), [({}, 10), ({"preset": "sas"}, 20), ({"layout": "sas"}, 20)]
)
def test_the_floor_is_ten_but_sas_keeps_its_own_default(duck, settings, count):
    assert duck.mine(baskets_of("ab*400"), **settings).summary["min_count"] == count


def test_a_level_that_only_condenses_takes_none_of_the_budget(duck, decide):
    decide("itemset_budget", 91)
    result = duck.mine(BASKETS, max_size=2, itemsets="closed")
    assert result.summary["min_count"] == 10


def test_segments_and_item_constraints_share_the_count_that_the_summary_states(duck, decide):
    decide("itemset_budget", 100)
    stores = {"north": BASKETS[:300], "south": BASKETS[300:]}
    result = segmented(duck, stores, max_size=3)
    count = result.summary["min_count"]
    for store, baskets in stores.items():
        rows = [row for row in result.itemsets if row["Store"] == store]
        found = {tuple(row["items"]): row["basket_count"] for row in rows}
        assert found == oracle.itemsets(baskets, count, 3)
    assert 0 < sum(result.summary["itemsets_per_level"][1:]) <= 100

    result = duck.mine(BASKETS, max_size=3, consequent_item=1, min_confidence=0)
    everything = oracle.rules(BASKETS, result.summary["min_count"], 3, 0)
    assert 0 < len(result.rules) == sum(right == (1,) for _, right in everything) <= 100
