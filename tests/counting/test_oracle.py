"""Mining equals exhaustive counting, whichever way the counting is done."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from assoc_orchestrator.runtime.templates import load_macros
from support import oracle
from support.samples import AWKWARD, baskets_of_letters, random_baskets
from support.tables import assert_equals_oracle, baskets_of, itemsets_of, rules_of

RESERVED_NAMES = ("select", "Item Name")
AWKWARD_NAMES = ("{{ x }}", 'it\'s `"品" {%')


@pytest.mark.every_engine(strategy="dense", stores=True)
@pytest.mark.every_engine(strategy="sparse", stores=False)
@pytest.mark.parametrize("stores", [True, False])
def test_small_inputs_match_brute_force(engine, strategy, decide, stores):
    decide("worth_storing", stores)

    @settings(**engine.tries)
    @given(
        baskets_of_letters,
        st.integers(1, 4),
        st.integers(1, 7),
        st.sampled_from([0, 0.25, 0.5, 0.6, 2 / 3, 0.75, 1]),
    )
    @example(baskets_of("abcde*2 abcdf abce aabd bcde cdf ef g"), 2, 5, 0.6)
    def check(baskets, count, size, confidence):
        result = engine.mine(baskets, min_count=count, max_size=size, min_confidence=confidence)
        assert_equals_oracle(result, baskets, count, size, confidence)

    check()


@pytest.mark.every_engine("spark", strategy="sparse", count=4100)
@pytest.mark.parametrize("count", [62, 63, 64, 126, 127, 1007, 1008, 1009, 4100])
def test_word_and_block_boundaries(engine, strategy, count):
    # Three items in every basket fill their bitmaps, and the rest keep baskets from merging.
    baskets = [[0, 1, 2, *rest] for rest in random_baskets(count, count, range(3, 19), 0.4)]
    result = engine.mine(baskets, min_count=count // 7, max_size=4, min_confidence=0.9)
    assert_equals_oracle(result, baskets, count // 7, 4, 0.9)


@pytest.mark.parametrize("items", [62, 63, 64, 130])
def test_items_across_mask_boundaries(engine, strategy, items):
    baskets = random_baskets(items, 150, range(items), 0.12) * 3
    result = engine.mine(baskets, min_count=9, max_size=4, min_confidence=0.5)
    assert_equals_oracle(result, baskets, 9, 4, 0.5)


def test_baskets_in_several_lanes(engine, strategy, decide):
    decide("lane_count", 3)
    baskets = random_baskets(1, 400, range(9), 0.5)
    result = engine.mine(baskets, min_count=10, min_confidence=0.5)
    assert_equals_oracle(result, baskets, 10, 5, 0.5)


def test_thresholds_on_rules(engine):
    @settings(**engine.tries)
    @given(baskets_of_letters, st.sampled_from([1, 1.2, 1.5, 2]), *[st.integers(1, 3)] * 2)
    @example(baskets_of("abc*3 ab*2 cd*3 d"), 1.2, 2, 1)
    def check(baskets, lift, left, right):
        result = engine.mine(
            baskets,
            min_count=1,
            min_confidence=0.5,
            min_lift=lift,
            max_antecedent_size=left,
            max_consequent_size=right,
        )
        assert rules_of(result) == {
            sides: rule
            for sides, rule in oracle.rules(baskets, 1, 5, 0.5).items()
            if rule["lift"] >= lift and len(sides[0]) <= left and len(sides[1]) <= right
        }

    check()


def test_support_is_exact_at_a_tie(engine, strategy):
    @settings(**engine.tries)
    @given(baskets_of_letters, st.integers(0, 24))
    @example(baskets_of("ab*7 c*93"), 6)
    def check(baskets, drawn):
        count = 1 + drawn % len(baskets)
        result = engine.mine(baskets, min_support=count / len(baskets))
        assert itemsets_of(result) == oracle.itemsets(baskets, count, 5)

    check()


def test_the_default_count_follows_baskets_not_lines(engine, strategy):
    baskets = [["a", "b"]] * 3 + [["b"]] * 58 + [["c"] * 200] + [["d"]] * 4
    result = engine.mine(baskets)
    assert result.summary["min_count"] == 4
    assert itemsets_of(result) == {("b",): 61, ("d",): 4}


@pytest.mark.every_engine("spark", "trino", strategy="sparse", names=AWKWARD_NAMES)
@pytest.mark.parametrize("names", [RESERVED_NAMES, AWKWARD_NAMES])
def test_awkward_items_and_column_names_stay_text(engine, strategy, names):
    baskets = random_baskets(2, 40, AWKWARD, 0.4)
    rows = [(f"'{key}\\", item) for key, basket in enumerate(baskets) for item in basket]
    table = engine.load(names, rows)
    result = engine.call("mine", table, basket=names[0], item=names[1], min_count=3)
    assert_equals_oracle(result, baskets, 3, 5, 0.1)
    assert (result.summary["basket"], result.summary["item"]) == names


def test_batches_give_the_same_counts(duck, monkeypatch):
    assoc = load_macros("duckdb")
    batched = assoc.batched_steps
    monkeypatch.setattr(assoc, "batched_steps", lambda *arguments: batched(*arguments[:3], 3))
    monkeypatch.setattr(assoc, "is_dense", lambda *_: False)
    baskets = random_baskets(3, 7000, range(8), 0.4)
    assert_equals_oracle(duck.mine(baskets, min_count=60), baskets, 60, 5, 0.1)


def test_the_plans_for_many_lines_give_the_same_counts(duck, decide):
    decide("is_dense", False)
    decide("has_many_lines", True)
    rare = [[0, 1, item] for item in range(100, 400)]
    baskets = random_baskets(4, 500, range(12), 0.3) + rare
    assert_equals_oracle(duck.mine(baskets, min_count=5), baskets, 5, 5, 0.1)


def test_top_k_rules_are_the_most_frequent(engine, strategy):
    @settings(**engine.tries)
    @given(baskets_of_letters, st.integers(1, 60), st.sampled_from([0.3, 1]), st.integers(0, 3))
    @example(baskets_of("ab*4 ac*2 bc a"), 3, 0.3, 0)
    def check(baskets, k, confidence, floor):
        result = engine.mine(baskets, top_k=k, min_confidence=confidence, min_count=floor or None)
        everything = oracle.rules(baskets, floor or 1, 5, confidence)
        found = rules_of(result)
        assert found.items() <= everything.items()

        def ranks(rules):
            return sorted((-rule["basket_count"], -rule["confidence"]) for rule in rules.values())

        assert ranks(found) == ranks(everything)[:k]
        assert itemsets_of(result) == oracle.itemsets(baskets, result.summary["min_count"], 5)

    check()
