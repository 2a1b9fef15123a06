"""Item constraints, segments, and the baskets behind a rule."""

import pyarrow
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from assoc_orchestrator import AssocError, mine, rules
from support import oracle
from support.command import assoc_rules, refusal
from support.samples import MIXED, baskets_of_letters, segmented
from support.tables import MEASURES, assert_equals_oracle, baskets_of, keyed, rules_of

MEETS = {
    "include_item": lambda named, left, right: named & {*left, *right},
    "antecedent_item": lambda named, left, right: named & set(left),
    "consequent_item": lambda named, left, right: named >= set(right),
    "exclude_item": lambda named, left, right: not named & {*left, *right},
}


@pytest.mark.parametrize("constraint", MEETS)
def test_a_constraint_gives_the_rules_that_meet_it(engine, constraint):
    @settings(**engine.tries)
    @given(baskets_of_letters, st.sets(st.sampled_from("abc"), min_size=1), st.integers(1, 3))
    @example(MIXED, {"c", "b"}, 2)
    def check(baskets, named, count):
        baskets = [*baskets, list("abc")]
        result = engine.mine(
            baskets, min_support=count / max(count, len(baskets)), **{constraint: sorted(named)}
        )
        everything = oracle.rules(baskets, min(count, len(baskets)), 5, 0.1)
        assert rules_of(result) == {
            s: rule for s, rule in everything.items() if MEETS[constraint](named, *s)
        }

    check()


def test_a_constraint_narrows_the_search_itself(engine, strategy):
    baskets = baskets_of("ae*2 a be b*2 uvwxyz*3")
    result = engine.mine(
        baskets, min_count=1, min_confidence=0.5, consequent_item="e", max_itemsets=5
    )
    assert rules_of(result, ["confidence"]) == {(("a",), ("e",)): {"confidence": 2 / 3}}
    assert result.summary["total_basket_count"] == 9


def test_a_constraint_keeps_the_default_count_of_all_baskets(duck):
    assert duck.mine(baskets_of("ab*5 c*70"), include_item="a").summary["min_count"] == 4


def test_stored_results_remember_their_constraint(duck, tmp_path):
    first = duck.mine(MIXED, consequent_item="d", out=tmp_path)
    assert rules_of(rules(tmp_path)) == rules_of(first)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"consequent_item": "z"}, 'no item "z"'),
        ({"exclude_item": "A"}, 'it has "a"'),
        ({"include_item": "a", "itemsets": "closed"}, "not both"),
        ({"measures": "zang"}, "one of zhang"),
    ],
)
def test_a_mistaken_constraint_is_refused(duck, settings, message):
    with pytest.raises(AssocError, match=message):
        duck.mine(MIXED, **settings)


def by_store(engine, table, key, value):
    store = engine.stored("Store")
    return keyed(((row[store], row["group"], *key(row)), value(row)) for row in table.rows())


@pytest.mark.every_engine("bigquery", strategy="sparse", support=0.2)
@pytest.mark.parametrize("support", [0.2, None])
def test_each_segment_is_mined_as_if_alone(engine, strategy, support):
    @settings(**engine.tries | {"max_examples": 6})
    @given(st.dictionaries(st.sampled_from(["n", "N", "s'"]), baskets_of_letters, min_size=1))
    @example({"north": MIXED, "south": baskets_of("abc*2 bc a*58")})
    def check(stores):
        result = segmented(engine, stores, min_support=support, max_size=3)
        expected = {}
        for store, baskets in stores.items():
            commonest = max(oracle.itemsets(baskets, 1, 1).values())
            enough = [
                n
                for n in range(1, 99)
                if (n / len(baskets) >= support if support else n >= max(2, commonest / 20))
            ]
            found = oracle.rules(baskets, enough[0], 3, 0.1)
            expected |= {(store, 7, *sides): rule for sides, rule in found.items()}
        sides = lambda row: (tuple(row["antecedent"]), tuple(row["consequent"]))  # noqa: E731
        assert (
            by_store(
                engine, result.rules, sides, lambda row: {name: row[name] for name in MEASURES}
            )
            == expected
        )

    check()


@pytest.mark.parametrize(
    "settings", [{"non_redundant": True, "itemsets": "closed"}, {"antecedent_item": "b"}]
)
def test_segments_share_ids_and_work_with_the_rest(engine, settings):
    stores = {"north": MIXED, "south": MIXED[2:] + baskets_of("bd*3")}
    result = segmented(engine, stores, min_count=2, **settings)
    for store, baskets in stores.items():
        alone = engine.mine(baskets, min_count=2, **settings)
        for name in ("rules", "itemsets") if "itemsets" in settings else ("rules",):
            rows = [list(row.values()) for row in getattr(result, name).rows()]
            expected = [list(row.values()) for row in getattr(alone, name).rows()]
            assert sorted(row[3:] for row in rows if row[0] == store) == sorted(expected)
    assert list(result.itemset_items.rows()[0]) == [
        "Store",
        "group",
        "segment_id",
        "itemset_id",
        "item",
    ]
    assert "north" in repr(result) or "south" in repr(result)


def test_segments_of_a_table_without_a_key(tmp_path):
    table = pyarrow.table({"shop": [1, 1, 2, 2, 2], "a": list("yyyyn"), "b": list("yynny")})
    result = mine(table, shape="table", by="shop", min_confidence=1, out=tmp_path, format="csv")
    for found in (result, rules(tmp_path, min_confidence=1)):
        assert {
            (r["shop"], r["rule_text"], r["total_basket_count"]) for r in found.rules.rows()
        } == {
            *[(1, "{a=y} => {b=y}", 2), (1, "{b=y} => {a=y}", 2)],
            *[(2, "{a=y} => {b=n}", 3), (2, "{b=n} => {a=y}", 3)],
        }


def test_excluding_an_item_keeps_its_baskets(engine, strategy):
    result = engine.mine(baskets_of("ab*2 c*2"), exclude_item=["c", "absent"])
    assert_equals_oracle(result, [["a", "b"]] * 2 + [[]] * 2, 2, 5, 0.1)


def test_evidence_lists_the_baskets_behind_a_rule(engine):
    result = engine.mine(MIXED, min_count=4, max_size=3)
    rule = next(rule for rule in result.rules.rows() if rule["rule_text"] == "{a, b} => {c}")
    keys = sorted(row["basket"] for row in result.evidence(rule["rule_id"]).rows())
    assert keys == [key for key, basket in enumerate(MIXED) if {"a", "b", "c"} <= set(basket)]


def test_evidence_from_the_command_line(tmp_path):
    (tmp_path / "carts.csv").write_text("jam,tea\njam\ntea,jam,egg\n")
    source = [tmp_path / "carts.csv", "--shape", "rows"]
    rule_id = mine(source[0], shape="rows", out=tmp_path).rules.rows()[0]["rule_id"]
    shown = assoc_rules("evidence", *source, "--rules", tmp_path, "--rule-id", rule_id).stdout
    assert shown.split()[-3:] == ["row_number", "1", "3"]
    assert "no rule" in refusal("evidence", *source, "--rules", tmp_path, "--rule-id", 5)
