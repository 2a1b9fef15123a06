"""A run without thresholds fits its budget, and says what stands out from chance."""

import random

import pytest

from assoc_orchestrator import sequences
from assoc_orchestrator.runtime.templates import load_macros
from support import sequence_oracle
from support.events import COLUMNS, NAMES, events_of, frame_of

LIMITS = pytest.mark.parametrize("limits", [{}, {"max_gap": 3}], ids=["free", "timed"])


def random_events(customers=40):
    chance = random.Random(7)
    return [
        (who, chance.randrange(8), chance.choice("aaabbcde"))
        for who in range(customers)
        for _ in range(9)
    ]


def assert_complete(found, rows, max_size, limits):
    expected = sequence_oracle.sequences(rows, found.summary["min_count"], max_size, **limits)
    counts = [(sum(map(len, elements)), count) for elements, (count, _) in expected.items()]
    listed = [(row["set_size"], row["customer_count"]) for row in found.sequences]
    assert sorted(listed) == sorted(counts) != []
    assert sum(found.summary["sequences_per_level"]) == len(counts)


@LIMITS
@pytest.mark.parametrize(("max_size", "budget"), [(2, 6), (4, 6), (4, 25)])
def test_the_count_is_the_lowest_that_fits(engine, monkeypatch, limits, max_size, budget):
    monkeypatch.setattr(load_macros(engine.name), "sequence_budget", lambda: budget)
    rows = random_events()
    every = sequence_oracle.sequences(rows, 2, max_size, **limits)
    counts = sorted(count for chain, (count, _) in every.items() if sum(map(len, chain)) > 1)
    table = engine.load(NAMES, rows)
    with engine.call("sequences", table, **COLUMNS, max_size=max_size, **limits) as found:
        assert found.summary["min_count"] == counts[-budget - 1] + 1
        assert_complete(found, rows, max_size, limits)


@LIMITS
@pytest.mark.parametrize("allowed", [2_000, 4_000])
def test_a_costly_step_raises_the_count_and_is_not_refused(monkeypatch, limits, allowed):
    monkeypatch.setattr(load_macros("duckdb"), "overspending", lambda _, lookups: lookups / allowed)
    rows = random_events()
    found = sequences(frame_of(rows), **COLUMNS, max_size=4, **limits)
    assert found.summary["min_count"] > 2
    assert_complete(found, rows, 4, limits)


@pytest.mark.parametrize(
    ("chosen", "max_size"),
    [({}, 2), ({"min_count": 2}, 5), ({"max_elements": 3}, 5), ({"layout": "sas"}, 5)],
)
def test_only_a_run_without_thresholds_stops_at_pairs(chosen, max_size):
    found = sequences(frame_of(events_of("a b c", "a b c")), **COLUMNS, **chosen)
    assert found.summary["max_size"] == max_size


def test_findings_are_distinct_sentences_and_come_first(engine):
    rows = events_of(*["a b c x x x x x x x"] * 30, *["x x x x x x x x d e"] * 20)
    table = engine.load(NAMES, rows)
    with engine.call("sequences", table, **COLUMNS, min_gap=1, max_gap=1) as found:
        texts = [row["finding_text"] for row in found.findings]
        assert [row["rank"] for row in found.sequence_findings] == [1, 2]
        assert texts[0] in repr(found)
    ending = "1 to 1 later; chance would give"
    assert texts[0] in {
        f"Of 30 customers with {earlier}, 30 (100%) have {later} {ending} 3.0."
        for earlier, later in ("ab", "bc")
    }
    assert texts[1] == f"Of 20 customers with d, 20 (100%) have e {ending} 2.0."


@LIMITS
def test_nothing_stands_out_in_random_visits(limits):
    found = sequences(frame_of(random_events(400)), **COLUMNS, **limits)
    assert found.findings.rows() == []
    assert "nothing stands out" in repr(found)
    assert "Top rules" in repr(found)
