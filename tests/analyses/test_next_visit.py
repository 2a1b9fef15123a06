"""Recommendations from sequence rules, for each customer's next visit."""

import random
from itertools import combinations

import pytest

import assoc_orchestrator as assoc
from support import sequence_oracle
from support.events import COLUMNS, NAMES, events_of, frame_of


def events(seed):
    rng = random.Random(seed)
    return [(who, rng.randrange(14), rng.choice("abcd")) for who in range(25) for _ in range(6)]


def elements_of(sequence):
    pairs = list(zip(sequence["element_numbers"], sequence["items"], strict=True))
    return [{item for n, item in pairs if n == number} for number in sorted(dict(pairs))]


def brute_force(rows, found, top, min_gap=None, max_gap=None, window=None, same=0):
    sequences = {row["sequence_id"]: row for row in found.sequences}
    rules = sorted(
        found.sequence_rules,
        key=lambda r: (
            -r["confidence"],
            -r["lift"],
            -r["support"],
            r["antecedent_size"],
            r["consequent_size"],
            r["rule_id"],
        ),
    )
    offers = []
    for who, history in sequence_oracle.visits(rows, same).items():
        now, picked = history[-1][0], {}
        for rule in rules:
            elements = elements_of(sequences[rule["antecedent_id"]])
            ends = [
                times[-1]
                for chosen in combinations(history, len(elements))
                if all(e <= items for e, (_, items) in zip(elements, chosen, strict=True))
                and sequence_oracle.is_valid(
                    times := [t for t, _ in chosen], min_gap, max_gap, window
                )
                and (max_gap is None or now - times[-1] < max_gap)
                and (window is None or now - times[0] < window)
            ]
            for item in rule["consequent"]:
                if any(all(item not in items for t, items in history if t > end) for end in ends):
                    picked.setdefault(item, rule["rule_id"])
        offers += [(who, n, *offer) for n, offer in enumerate(list(picked.items())[:top], 1)]
    return sorted(offers)


@pytest.mark.every_engine("bigquery", limits={"max_gap": 4, "window": 6})
@pytest.mark.parametrize(
    "limits", [{}, {"max_gap": 4, "window": 6}, {"min_gap": 2, "same": 1}], ids=str
)
def test_offers_are_those_of_brute_force(engine, limits):
    found = assoc.sequences(frame_of(events(1)), min_count=3, max_size=3, **COLUMNS, **limits)
    there = engine.call(
        "sequences", engine.load(NAMES, events(1)), min_count=3, max_size=3, **COLUMNS, **limits
    )
    offers = engine.call("recommend", engine.load(NAMES, events(2)), rules=there, top=3).rows()
    rows = sorted((row["customer"], row["rank"], row["item"], row["rule_id"]) for row in offers)
    assert rows == brute_force(events(2), found, 3, **limits) != []


@pytest.mark.parametrize("layout", ["standard", "sas"])
def test_stored_rules_offer_what_has_yet_to_follow(tmp_path, layout):
    mined = frame_of(events_of(*["p i"] * 9, "x"))
    assoc.sequences(mined, out=tmp_path, layout=layout, min_count=1, **COLUMNS)
    histories = frame_of(events_of("p", "p i", "i p x", "x"))
    offers = assoc.recommend(histories, rules=tmp_path)
    assert sorted((row["customer"], row["item"]) for row in offers) == [(0, "i"), (2, "i")]
    assert "to 2 customers" in repr(offers)
    filled = assoc.recommend(histories, rules=tmp_path, fill_popular=True, top=2)
    assert sorted(row["customer"] for row in filled) == [0, 0, 1, 1, 2, 2, 3, 3]
    with pytest.raises(assoc.AssocError, match="only to customers' histories"):
        assoc.recommend(rules=tmp_path, cart="p")


def test_naming_a_time_chooses_the_sequences_of_a_place_with_both(tmp_path):
    rows = frame_of(events_of(*["pq i"] * 9, "p"))
    assoc.mine(rows, basket=["customer", "time"], item="item", out=tmp_path)
    with pytest.raises(assoc.AssocError, match="these are from mine"):
        assoc.recommend(rows, rules=tmp_path, time="time")
    assoc.sequences(rows, out=tmp_path, **COLUMNS)
    assert [row["item"] for row in assoc.recommend(rows, rules=tmp_path)] == ["q"]
    assert [row["item"] for row in assoc.recommend(rows, rules=tmp_path, time="time")] == ["i"]
