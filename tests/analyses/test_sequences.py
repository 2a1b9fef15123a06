"""Sequences equal trying every choice of visits and items."""

import json
import math
import random
from datetime import date, timedelta

import pyarrow
import pyarrow.csv
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from assoc_orchestrator import AssocError, mine, sequences
from assoc_orchestrator.runtime.templates import load_macros
from support import sequence_oracle
from support.command import assoc_rules, refusal
from support.events import COLUMNS, EXAMPLE, NAMES, events_of, frame_of
from support.project import shared_file
from support.samples import AWKWARD
from support.tables import keyed


def text_of(elements):
    return " > ".join("{" + ", ".join(map(str, element)) + "}" for element in elements)


def assert_equals_oracle(found, rows, min_count, max_size, excluded=(), **limits):
    expected = sequence_oracle.sequences(rows, min_count, max_size, **limits)
    assert keyed(
        (
            row["sequence_text"],
            (row["items"], row["element_numbers"], row["customer_count"], row["median_gap"]),
        )
        for row in found.sequences
    ) == {
        text_of(elements): (
            [item for element in elements for item in element],
            [number for number, element in enumerate(elements, 1) for _ in element],
            *measures,
        )
        for elements, measures in expected.items()
    }
    rules = sequence_oracle.rules(rows, min_count, max_size, 0.1, **limits)
    names = next(iter(rules.values()), [])
    assert keyed(
        (row["rule_text"], {name: row[name] for name in names}) for row in found.sequence_rules
    ) == {f"{text_of(left)} => {text_of([right])}": rules[left, right] for left, right in rules}
    for row in found.sequence_rules:
        measures = [row["expected_customer_count"], row["adjusted_lift"], row["surprise"]]
        items, count = [*row["antecedent"], *row["consequent"]], row["customer_count"]
        if len(items) > 2:
            assert measures == [None] * 3
            continue
        chance = sequence_oracle.expected_count([*rows, *excluded], *items, **limits)
        surprise = math.copysign(count * math.log(count / chance) - count + chance, count - chance)
        assert measures == pytest.approx([chance, count / chance, surprise], abs=1e-6)


events = st.lists(
    st.tuples(st.integers(0, 3), st.integers(0, 9), st.sampled_from("aabbcd")),
    min_size=8,
    max_size=30,
)
spans = st.none() | st.integers(1, 6)
timed_limits = st.fixed_dictionaries(
    {
        "min_gap": st.none() | st.integers(0, 2),
        "max_gap": st.none() | st.integers(2, 5),
        "window": spans,
    }
)
other_limits = st.fixed_dictionaries(
    {},
    optional={
        "same": st.integers(0, 2),
        "max_elements": st.integers(1, 3),
        "max_element_size": st.integers(1, 2),
    },
)


@pytest.mark.every_engine("spark", "bigquery", is_timed=True)
@pytest.mark.parametrize("is_timed", [False, True], ids=["free", "timed"])
def test_any_events_give_what_brute_force_gives(engine, is_timed):
    @settings(**engine.tries)
    @given(events, st.integers(1, 3), st.integers(2, 5), timed_limits, other_limits)
    @example(EXAMPLE, 2, 3, {"max_gap": 1, "window": 2}, {})
    @example(EXAMPLE, 1, 2, {"min_gap": 2, "max_gap": 3}, {})
    def check(rows, min_count, max_size, timed, others):
        limits = others | (timed if is_timed else {})
        thresholds = {"min_count": min_count, "max_size": max_size}
        table = engine.load(NAMES, rows)
        with engine.call("sequences", table, **COLUMNS, **thresholds, **limits) as found:
            assert_equals_oracle(found, rows, min_count, max_size, **limits)

    check()


@pytest.mark.parametrize("limits", [{}, {"max_gap": 70}], ids=["free", "timed"])
@pytest.mark.parametrize("words", [1, 16])
def test_long_histories_and_many_customers_in_several_batches(engine, limits, words, monkeypatch):
    macros, chance = load_macros(engine.name), random.Random(4)
    monkeypatch.setattr(load_macros("duckdb"), "batch_count", lambda *_: 3)
    monkeypatch.setattr(
        macros, "choose_fields", lambda stage, _: stage.update({"field_bits": 9, "words": words})
    )
    sparse = [
        (n, chance.randrange(200), chance.choice("abc")) for n in range(130) for _ in range(5)
    ]
    # Visits for an item that is left out spread the others over several words.
    filling = [(n, time, "x") for n in range(0, 130, 3) for time in range(200)]
    table = engine.load(NAMES, sparse + filling)
    with engine.call(
        "sequences", table, **COLUMNS, min_count=2, max_size=4, exclude_item="x", **limits
    ) as found:
        assert_equals_oracle(found, sparse, 2, 4, filling, **limits)


@pytest.mark.parametrize("limits", [{"max_gap": 3}, {"window": 4}, {"max_gap": 5, "window": 2}])
def test_limits_on_time_hold_on_both_sides_of_zero(engine, limits):
    chance = random.Random(6)
    rows = [(n, chance.randint(-9, 9), chance.choice("abc")) for n in range(9) for _ in range(7)]
    table = engine.load(NAMES, rows)
    with engine.call("sequences", table, **COLUMNS, min_count=1, max_size=3, **limits) as found:
        assert_equals_oracle(found, rows, 1, 3, **limits)


@pytest.mark.parametrize("limits", [{}, {"max_gap": 4}, {"max_elements": 1}], ids=str)
def test_pairs_that_are_counted_from_lists_give_what_brute_force_gives(decide, limits):
    chance = random.Random(8)
    rows = [(n, chance.randrange(9), chance.choice("abcdefg")) for n in range(12) for _ in range(9)]
    decide("pair_parts", 3)
    with sequences(frame_of(rows), **COLUMNS, min_count=3, max_size=3, **limits) as found:
        assert_equals_oracle(found, rows, 3, 3, **limits)


def test_a_database_without_a_memory_limit_gives_the_same_sequences():
    unlimited = {"engine_setting": {"memory_limit": "-1"}}
    with sequences(frame_of(EXAMPLE), **COLUMNS, min_count=2, max_size=3, **unlimited) as found:
        assert_equals_oracle(found, EXAMPLE, 2, 3)


def test_a_later_match_counts_where_the_earliest_is_too_far():
    rows = events_of("a x x a b", "a b")
    found = sequences(frame_of(rows), **COLUMNS, max_gap=1)
    assert [(row["rule_text"], row["customer_count"]) for row in found.sequence_rules] == [
        ("{a} => {b}", 2)
    ]


def zaki():
    lines = map(str.split, shared_file("zaki.txt").read_text().splitlines())
    return [(int(who), int(when), item) for who, when, _, *items in lines for item in items]


@pytest.mark.parametrize(
    ("limits", "count"),
    [({}, 18), ({"max_gap": 5}, 11), ({"min_gap": 6}, 12), ({"window": 10}, 14)],
)
def test_zakis_example(engine, limits, count):
    table = engine.load(NAMES, zaki())
    with engine.call(
        "sequences", table, **COLUMNS, min_support=0.4, min_confidence=0.5, **limits
    ) as found:
        assert len(found.sequences) == count
        rules = {row["rule_text"]: (row["confidence"], row["lift"]) for row in found.sequence_rules}
    if not limits:
        assert sorted(rules.values()) == [(0.5, 0.5)] * 3 + [(1, 1)] * 7
        assert rules["{D} > {B, F} => {A}"] == (1, 1)


def test_the_chains_of_the_sas_sample():
    found = sequences(
        shared_file("assocs.csv"), customer="customer", time="time", item="product",
        min_count=200, layout="sas",
    )  # fmt: skip
    chains = sorted(found.sequence_rules, key=lambda row: -row["COUNT"])
    assert [(row["RULE"], row["COUNT"]) for row in chains[:3]] == [
        ("cracker ==> heineken", 337),
        ("hering ==> heineken", 235),
        ("olives ==> bourbon", 233),
    ]
    assert (round(chains[0]["SUPPORT"], 2), round(chains[0]["CONF"], 2)) == (33.67, 69.06)


def test_the_sas_layout_has_an_element_in_each_column(engine):
    table = engine.load(NAMES, events_of("ab c", "ab c"))
    with engine.call("sequences", table, **COLUMNS, max_size=3, layout="sas") as found:
        (row,) = (row for row in found.sequence_rules if "&" in row["RULE"])
    assert row == {"NITEMS": 2, "COUNT": 2, "SUPPORT": 100, "CONF": 100, "RULE": "a & b ==> c"} | {
        "ITEM1": "a & b", "ITEM2": "c", "ITEM3": None
    }  # fmt: skip


def test_ids_and_order_are_the_same_on_every_engine_and_at_any_threshold(engine):
    rows = [(who, when, item) for who in (1, 2) for when in (1, 2) for item in AWKWARD[-5:]]
    with engine.call("sequences", engine.load(NAMES, rows), **COLUMNS, max_size=3) as found:
        assert_equals_oracle(found, rows, 2, 3)
        ids = {row["sequence_text"]: row["sequence_id"] for row in found.sequences}
    fewer = sequences(frame_of([*rows, (3, 1, "new")]), **COLUMNS, min_count=1, max_size=2)
    shared = [row for row in fewer.sequences if row["sequence_text"] != "{new}"]
    assert [row["sequence_id"] for row in shared] == [ids[row["sequence_text"]] for row in shared]
    (itemset,) = mine(frame_of([(1, 1, "e")]), basket="time", item="item", min_count=1).itemsets
    assert ids["{e}"] == itemset["itemset_id"]


def test_dates_take_durations_and_gaps_are_in_days():
    days = {"a": 0, "b": 7, "c": 8}
    rows = [
        (who, date(2024, 2, 25) + timedelta(day), item)
        for who in (1, 2)
        for item, day in days.items()
    ]
    found = sequences(frame_of(rows), **COLUMNS, max_gap="1w", same="24h", max_size=3)
    assert {row["rule_text"]: row["median_gap"] for row in found.sequence_rules} == {
        "{a} => {b}": 7,
        "{a} => {c}": 7,
        "{a} => {b, c}": 7,
    }
    assert found.summary["time_unit"] == "days"


def test_a_list_per_visit_and_a_key_of_two_columns():
    table = pyarrow.table(
        {
            "shop": [1, 1, 11, 11],
            "card": [12, 12, 2, 2],
            "day": [1, 2, 1, 2],
            "items": [["a", "b"], ["a"]] * 2,
        }
    )
    found = sequences(table, customer=["shop", "card"], time="day", shape="list", max_size=5)
    assert_equals_oracle(found, events_of("ab a", "ab a"), 2, 5)


def test_the_command_reads_ordinary_dates_and_counts_the_rows_without_one(tmp_path):
    lines = ["1;1.2.2024;milk", "1;03.02.2024;milk", "2;2.1.2024;milk", "2;2.2.2024;milk"]
    (tmp_path / "visits.csv").write_text(
        "\n".join(["Who;When;What", *lines, "2;;tea", ";1.1.2024;tea"])
    )
    command = ["sequences", "visits.csv", "--customer=who", "--time=when", "--item=what"]
    assert "--date-order" in refusal(*command, cwd=tmp_path)
    shown = assoc_rules(*command, "--date-order=dmy", "--out=next", "--format=csv", cwd=tmp_path)
    assert "1 row without a time, 1 row without a customer" in shown.stdout
    (rule,) = pyarrow.csv.read_csv(tmp_path / "next/sequence_rules.csv").to_pylist()
    assert (rule["rule_text"], rule["median_gap"]) == ("{milk} => {milk}", 16.5)
    summary = json.loads((tmp_path / "next/summary.json").read_text())
    assert (summary["rows_without_time"], summary["sequence_count"]) == (1, 2)
    assert "Name the time column with --time" in refusal(*command[:3], cwd=tmp_path)


@pytest.mark.parametrize(
    ("histories", "chosen", "advice"),
    [
        (["a b"] * 2 + ["b"], {"min_count": 3}, "lower `min_count` to 2"),
        (["a b"] * 2, {"min_count": 9}, "lower `min_count` to 2"),
        (["a b"] * 2, {"min_gap": 5}, "loosen `min_gap`"),
        (["ab"] * 2, {}, "No customer has two visits"),
        (["a b"] * 2 + ["a"] * 2, {"min_confidence": 0.9}, "lower `min_confidence` to 0.5"),
    ],
)
def test_no_rules_is_a_success_that_says_what_to_change(histories, chosen, advice):
    found = sequences(frame_of(events_of(*histories)), **COLUMNS, **chosen)
    assert found.sequence_rules.rows() == []
    assert advice in found.summary["advice"]


@pytest.mark.parametrize("limit", ["max_candidates", "max_itemsets"])
def test_a_runaway_search_stops_with_a_size_that_fits_and_leaves_no_table(engine, limit):
    table = engine.load(NAMES, events_of(*["abcd abcd abcd"] * 2))
    before = engine.tables()
    with pytest.raises(AssocError, match=f"set `max_size` to 2, .* `{limit}`"):
        engine.call("sequences", table, **COLUMNS, **{limit: 50}, max_size=5)
    assert engine.tables() == before
    engine.call("sequences", table, **COLUMNS, **{limit: 50}, max_size=2).close()


def test_limits_on_time_make_long_histories_count_for_more():
    table = frame_of(events_of(*["abcd " * 50] * 2))
    chosen = COLUMNS | {"min_count": 2, "max_size": 6, "max_candidates": 30_000}
    assert len(sequences(table, **chosen).summary["sequences_per_level"]) == 6
    with pytest.raises(AssocError, match="set `max_size` to 4"):
        sequences(table, **chosen, max_gap=2)
