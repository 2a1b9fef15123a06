"""Inputs with known answers: published ones, and small ones that other tools have got wrong."""

import hashlib

import pytest

from assoc_orchestrator import AssocError, mine
from support.project import shared_file
from support.tables import baskets_of, itemsets_of, rules_of


def mine_groceries(**settings):
    source = shared_file("groceries_long.csv")
    return mine(source, basket="basket", item="item", max_size=10, **settings)


@pytest.mark.parametrize(
    ("support", "confidence", "rules"), [(0.001, 0.5, 5668), (0.001, 0.6, 2918), (0.005, 0.5, 120)]
)
def test_groceries_matches_arules(support, confidence, rules):
    result = mine_groceries(min_support=support, min_confidence=confidence, max_consequent_size=1)
    assert len(result.rules) == rules
    assert support != 0.001 or len(result.itemsets) == 13_492


def test_assocs_matches_the_sas_manual():
    source = shared_file("assocs.csv")
    result = mine(source, basket="customer", item="product", min_count=20, min_confidence=0.75)
    assert result.summary["itemsets_per_level"] == [20, 183, 615, 317, 71]
    assert result.summary["stopped_at_max_size"]
    assert len(result.rules) == 919


def test_support_of_seven_in_a_hundred(engine):
    result = engine.mine(baskets_of("ab*7 c*93"), min_support=0.07)
    assert itemsets_of(result) == {("a",): 7, ("b",): 7, ("a", "b"): 7, ("c",): 93}


def test_confidence_at_a_tie(engine):
    result = engine.mine(baskets_of("ab*4 a c"), min_count=1, min_confidence=0.8)
    assert (("a",), ("b",)) in rules_of(result)


def test_a_certain_rule_has_no_conviction(engine):
    result = engine.mine(baskets_of("ab*2 b c"), min_count=2, min_confidence=1)
    assert rules_of(result, ["lift", "conviction", "rule_text"]) == {
        (("a",), ("b",)): {"lift": 4 / 3, "conviction": None, "rule_text": "{a} => {b}"}
    }


def test_repeats_count_once(engine):
    result = engine.mine(baskets_of("aab ab c"), min_count=2)
    assert itemsets_of(result) == {("a",): 2, ("b",): 2, ("a", "b"): 2}


def test_consequents_of_several_items(engine):
    baskets = baskets_of("abc*2 a d")
    rules = rules_of(engine.mine(baskets, min_count=2, min_confidence=0.6))
    assert len(rules) == 12
    assert (("a",), ("b", "c")) in rules
    narrow = engine.mine(baskets, min_count=2, min_confidence=0.6, max_consequent_size=1)
    assert len(narrow.rules) == 9


@pytest.mark.every_engine("spark", "bigquery")
def test_nothing_frequent_gives_empty_tables_and_advice(engine):
    result = engine.mine(baskets_of("a b c d"), min_count=2)
    assert len(result.rules) == len(result.itemsets) == 0
    assert "lift" in result.rules.to_arrow().column_names
    assert "the commonest item has count 1" in result.summary["advice"]


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"min_count": 4}, "lower `min_count` to 2"),
        ({"min_count": 2, "min_confidence": 0.9}, "lower `min_confidence` to 0.666"),
        ({"min_count": 2, "min_lift": 2}, "lower `min_lift` to 1.11"),
        ({"min_count": 2, "max_size": 1}, "raise `max_size` to 2"),
    ],
)
def test_no_rules_says_what_to_lower(engine, settings, advice):
    assert advice in engine.mine(baskets_of("ab*2 a b c"), **settings).summary["advice"]


@pytest.mark.parametrize("support", [0, 20])
def test_a_support_out_of_range_points_to_the_count(duck, support):
    with pytest.raises(AssocError, match="`min_count`"):
        duck.mine(baskets_of("ab c"), min_support=support)


def test_every_split_of_ten_items(engine):
    result = engine.mine(baskets_of("abcdefghij"), min_count=1, min_confidence=0, max_size=10)
    assert (len(result.itemsets), len(result.rules)) == (1023, 57_002)


def test_a_key_of_two_columns_is_not_concatenated(engine):
    table = engine.load(["shop", "receipt", "item"], [(1, 12, "a"), (11, 2, "b")])
    result = engine.call("mine", table, basket=["shop", "receipt"], item="item", min_count=1)
    assert result.summary["total_basket_count"] == 2
    assert itemsets_of(result) == {("a",): 1, ("b",): 1}


def test_rows_without_a_basket_or_item_are_removed_and_counted(engine):
    rows = [("1", "a"), ("1", "b"), (None, "a"), (" ", "b"), ("2", None), ("3", ""), ("3", "a")]
    result = engine.call("mine", engine.load(["b", "i"], rows), basket="B", item="I", min_count=1)
    counts = ["rows_read", "rows_without_basket", "rows_without_item", "total_basket_count"]
    assert [result.summary[name] for name in counts] == [7, 2, 2, 2]
    assert itemsets_of(result) == {("a",): 2, ("b",): 1, ("a", "b"): 1}


@pytest.mark.every_engine("spark", "bigquery")
def test_ids_depend_on_the_items_text_alone(engine):
    def item_id(text):
        return int(hashlib.md5(text.encode()).hexdigest()[:16], 16) >> 1

    for items in ([7, 10], ["7", "10"]):
        result = engine.mine([items], min_count=1)
        ids = {row["itemset_id"] for row in result.itemsets.rows()}
        assert ids == {item_id("7"), item_id("10"), item_id("7") ^ item_id("10")}
        assert len({row["rule_id"] for row in result.rules.rows()}) == 2
        assert {row["item"] for row in result.itemset_items.rows()} == set(items)


def test_an_id_collision_is_detected(duck, monkeypatch):
    from assoc_orchestrator.runtime.templates import load_macros

    monkeypatch.setattr(load_macros("duckdb"), "item_id", lambda item: f"ascii({item})::bigint")
    # The letters' codes are 97 to 100, and 97 XOR 99 equals 98 XOR 96.
    with pytest.raises(AssocError, match="same 63-bit id"):
        duck.mine([["`", "b"], ["a", "c"]], min_count=1)
