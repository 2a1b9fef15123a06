"""Significance, the holdout, and scoring rules on other data."""

import hashlib
import random
from math import comb, exp

import pytest

from support import chance, oracle
from support.command import assoc_rules
from support.samples import MIXED, random_baskets, segmented
from support.tables import baskets_of, keyed, rules_of


def planted(seed):
    """Independent items, but that 0 and 1 together mostly bring 2 along."""
    rng = random.Random(seed)
    baskets = random_baskets(seed, 500, range(9), 0.4)
    return [
        [*basket, 2] if {0, 1} <= set(basket) and rng.random() < 0.9 else basket
        for basket in baskets
    ]


def of_one_size(baskets):
    """Filled up with items that are never frequent, so that basket size explains nothing."""
    return [
        [*set(basket), *range(100 + 10 * key, 110 + 10 * key - len(set(basket)))]
        for key, basket in enumerate(baskets)
    ]


@pytest.mark.parametrize("sizes_differ", [False, True])
def test_alpha_is_corrected_for_the_whole_search_space(engine, sizes_differ):
    baskets = random_baskets(1, 900, range(40), 0.05) + [[0, 1, 2]] * 50 + [[3, 4]] * 45
    if not sizes_differ:
        baskets = of_one_size(baskets)
    items = len({item for basket in baskets for item in basket})
    space = sum(comb(items, size) * (2**size - 2) for size in (2, 3))
    everything = oracle.rules(baskets, 10, 3, 0.1)
    p = {sides: oracle.fisher_p(*oracle.counts(baskets, *sides)) for sides in everything}
    if sizes_differ:
        p = {s: max(p[s], exp(-chance.columns(baskets, *s)["surprise"])) for s in p}
    # Just either side of the point where one more rule passes.
    edge = max(value for value in p.values() if value < 0.5 / space) * space
    for alpha in (edge * 1.001, edge * 0.999):
        found = rules_of(engine.mine(baskets, min_count=10, max_size=3, alpha=alpha))
        assert found.keys() == {sides for sides in p if p[sides] <= alpha / space}
        assert ((0, 1), (2,)) in found


@pytest.mark.one_python
def test_independent_items_give_nothing(duck):
    def found(seed):
        # An item of every basket keeps those that drew no other.
        rng = random.Random(seed)
        baskets = [[-1, *(item for item in range(12) if rng.random() < 0.3)] for _ in range(300)]
        return len(duck.mine(baskets, min_count=5, max_size=3, alpha=0.05).rules)

    assert sum(not found(seed) for seed in range(100)) >= 95


def test_no_significant_rule_says_so(duck):
    assert "significant" in duck.mine(MIXED, alpha=0.05).summary["advice"]


def parts(baskets, share):
    held = [
        int(hashlib.md5(str(key).encode()).hexdigest()[:16], 16) < share * 2**64
        for key in range(len(baskets))
    ]
    return [
        [basket for basket, is_held in zip(baskets, held, strict=True) if is_held == side]
        for side in (False, True)
    ]


def recounts(prefix):
    return [f"{prefix}_{side}basket_count" for side in ("", "antecedent_", "consequent_", "total_")]


def test_rules_are_mined_on_one_part_and_measured_on_the_other(engine, strategy):
    baskets = [*planted(2)[:90], *[[20, 21]] * 2]
    mined, held = parts(baskets, 0.3)
    result = engine.mine(baskets, min_count=2, max_size=3, holdout=0.3)
    assert rules_of(result) == oracle.rules(mined, 2, 3, 0.1)
    for sides, row in rules_of(result, recounts("holdout")).items():
        assert tuple(row.values()) == oracle.counts(held, *sides)


def test_alpha_on_a_holdout_is_holms_method(engine):
    baskets = of_one_size(planted(3))
    mined, held = parts(baskets, 0.5)
    p = {s: oracle.fisher_p(*oracle.counts(held, *s)) for s in oracle.rules(mined, 20, 3, 0.5)}
    expected = set()
    for place, sides in enumerate(sorted(p, key=p.get)):
        if p[sides] > 0.05 / (len(p) - place):
            break
        expected.add(sides)
    result = engine.mine(
        baskets, min_count=20, max_size=3, min_confidence=0.5, holdout=0.5, alpha=0.05
    )
    assert rules_of(result).keys() == expected != set()


def test_a_holdout_within_segments(engine):
    result = segmented(
        engine, {"a": planted(4)[:60], "b": planted(5)[:40]}, max_size=2, holdout=0.4
    )
    totals = {
        (r["Store"], r["total_basket_count"] + r["holdout_total_basket_count"])
        for r in result.rules.rows()
    }
    assert totals == {("a", 60), ("b", 40)}
    assert max(rule["holdout_basket_count"] for rule in result.rules.rows()) > 0


def test_rules_are_scored_on_other_data(engine):
    later = baskets_of("abc*4 ab ac*2 b*2 bd z")
    table = engine.load(
        ["b", "i"], [(key, item) for key, basket in enumerate(later) for item in basket]
    )
    result = engine.mine(MIXED, min_count=2, max_size=3)
    scores = engine.call("score", table, rules=result, basket="b", item="i")
    found = rules_of(scores, recounts("new"))
    assert found.keys() == rules_of(result).keys()
    for sides, row in found.items():
        assert tuple(row[name] for name in recounts("new")) == oracle.counts(later, *sides)
    assert any(row["new_basket_count"] == 0 for row in found.values())


def test_segments_are_scored_apart(engine):
    result = segmented(
        engine, {"a": baskets_of("xy*2"), "b": baskets_of("xy*2"), "c": baskets_of("xy*2")}
    )
    rows = [("a", 7, 1, "x"), ("a", 7, 1, "y"), ("b", 7, 1, "x"), ("d", 7, 1, "y")]
    table = engine.load(["store", "group", "b", "i"], rows)
    scores = engine.call("score", table, rules=result, basket="b", item="i").rules.rows()
    found = keyed(
        (r["Store"], (r["new_basket_count"], r["new_total_basket_count"]))
        for r in scores
        if r["antecedent"] == ["x"]
    )
    assert found == {"a": (1, 1), "b": (0, 1), "c": (0, 0)}


@pytest.mark.parametrize("layout", ["standard", "sas"])
def test_scoring_from_the_command_line_keeps_the_rules(duck, tmp_path, layout):
    duck.mine([[1, 2], [1, 2], [1]], out=tmp_path, layout=layout)
    (tmp_path / "june.txt").write_text("1,2\n2\n1,2\n")
    shown = assoc_rules(
        "score", tmp_path / "june.txt", "--shape", "rows", "--rules", tmp_path, "--out", tmp_path
    )
    assert "2: 0 stronger, 0 weaker, 0 the same within chance, 2 too rare" in shown.stdout
    assert {"rules.parquet", "score_rules.parquet"} <= {file.name for file in tmp_path.iterdir()}
