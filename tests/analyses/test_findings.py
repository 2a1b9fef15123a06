"""Findings stand out from chance, are distinct, and read as sentences."""

import random
from math import comb, log

import pytest

from assoc_orchestrator import AssocError, also_bought, load, mine, rules
from assoc_orchestrator.runtime.templates import load_macros
from support import chance, oracle
from support.command import assoc_rules
from support.samples import AWKWARD, frame_of, segmented
from support.tables import baskets_of


def shop(seed, groups, count=900, fillers=range(1000, 1030)):
    """Baskets of any size, of which most have most items of one group."""
    rng = random.Random(seed)
    return [
        [item for item in rng.choice(groups) if rng.random() < 0.8]
        + rng.sample(fillers, rng.choice([1, 2, 3, 8]))
        for _ in range(count)
    ]


def standing_out(result, baskets, sizes=(2,)):
    """The rules that stand out by the oracle's surprise, best first."""
    items = len({item for basket in baskets for item in basket})
    space = comb(items, 2) if sizes == (2,) else sum(comb(items, n) * (2**n - 2) for n in sizes)
    found = [
        row | chance.columns(baskets, row["antecedent"], row["consequent"])
        for row in result.rules
        if row["antecedent_size"] + row["consequent_size"] in sizes
    ]
    return sorted(
        (row for row in found if row["surprise"] >= log(space / 0.05)),
        key=lambda row: (-round(row["surprise"], 9), -row["confidence"], row["rule_id"]),
    )


def found_in(result):
    rows = result.findings.rows()
    assert [row["rank"] for row in rows] == list(range(1, len(rows) + 1))
    return [(row["rule_text"], row["items"], row["items_basket_count"]) for row in rows]


def test_findings_are_those_of_brute_force(engine, decide):
    decide("first_page_size", 10)
    # The groups overlap, so that a finding rules out candidates of its neighbours.
    groups = [range(start, start + 4) for start in range(0, 36, 3)]
    baskets = shop(1, groups)
    result = engine.mine(baskets, min_count=20, max_size=3, min_confidence=0.25)
    candidates = standing_out(result, baskets)
    assert len(candidates) > 100
    assert found_in(result) == chance.findings(baskets, 20, 3, candidates)


def test_six_that_go_together_are_one_finding(duck):
    baskets = shop(2, [[]], 400, range(1000, 1200))
    baskets += [[1, 2, 3, 4, 5, 6, 100 + key, 200 + key] for key in range(30)]
    assert [found[1:] for found in found_in(duck.mine(baskets, max_size=6, min_count=25))] == [
        ([1, 2, 3, 4, 5, 6], 30)
    ]


def test_items_that_were_asked_about_may_be_shared(duck):
    baskets = shop(3, [[0, 1], [0, 2], [0, 3, 4], *[[n] for n in range(5, 40)]], 2000)
    result = duck.mine(baskets, min_count=20, max_size=3, consequent_item=0)
    candidates = [
        row
        for row in standing_out(result, baskets, (2, 3))
        if oracle.improvement(baskets, row["antecedent"], row["consequent"]) > 0
    ]
    assert found_in(result) == chance.findings(baskets, 20, 3, candidates, asked=[0])
    assert len(result.findings) > 1


def test_unrelated_items_give_none_and_the_best_distinct_rules_show(duck):
    for seed in range(5):
        result = duck.mine(shop(seed, [[]]), max_size=2)
        assert not result.findings.rows()
    head, shown = repr(result).split("Top rules")
    assert "nothing stands out from chance" in head
    items = [word.strip("{}") for word in shown.split() if word.startswith("{")]
    assert len(items) == len(set(items)) == 20


def test_a_finding_is_a_sentence_with_its_counts(engine):
    left, right, third = sorted(AWKWARD[:2] + AWKWARD[3:4])
    baskets = [[left, right, third]] * 1200 + [[left, right, "x"]] * 300 + [[right, "x", "y"]] * 3
    baskets += [["x", "y", "z"]] * 8500
    first = engine.mine(baskets, include_item=left, max_consequent_size=1).findings.rows()[0]
    assert first["finding_text"] == (
        f"Of 1,500 baskets with {left}, 1,500 (100%) also have {right}; chance would give 225."
        f" Among those with both, 1,200 have {third} too."
    )


def test_numbers_in_sentences(engine):
    assoc = load_macros(engine.name)
    wanted = {
        assoc.count_text("cast(7 as bigint)"): "7",
        assoc.count_text("cast(1000 as bigint)"): "1,000",
        assoc.count_text("cast(12003040005 as bigint)"): "12,003,040,005",
        assoc.rounded_text(assoc.double_literal(0.04)): "under 0.1",
        assoc.rounded_text(assoc.double_literal(9.94)): "9.9",
        assoc.rounded_text(assoc.double_literal(9.96)): "10",
    }
    (row,) = engine.connection.execute(f"select {', '.join(wanted)}").fetchall()
    assert list(row) == list(wanted.values())


def test_each_segment_has_its_own_findings(duck):
    baskets = baskets_of("ab*40 cd*30 ef*300")
    texts = [row["finding_text"] for row in segmented(duck, dict.fromkeys("NS", baskets)).findings]
    assert len(texts) == 4
    assert (
        sum(text.startswith("Where Store is N and group is 7: of 40 baskets") for text in texts)
        == 1
    )


def plans(seed=5):
    rng, churn = random.Random(seed), {"basic": 0.25, "plus": 0.08, "gold": 0.005}
    return frame_of(
        [
            (plan, rng.choice("NS"), "yes" if rng.random() < churn[plan] else "no")
            for plan in rng.choices(list(churn), [1, 3, 3], k=6000)
        ],
        ["plan", "region", "Churned"],
    )


def test_a_target_gets_what_raises_and_lowers_each_value():
    frame = plans()
    result = mine(frame, target="churned")
    found = {row["rule_text"]: row for row in result.findings}
    assert {"{plan=basic} => {Churned=yes}", "{plan=gold} => {Churned=yes}"} <= found.keys()
    assert not any("region" in text for text in found)
    lowered = found["{plan=gold} => {Churned=yes}"]
    cells = [[f"{name}={value}" for name, value in row.items()] for row in frame.to_pylist()]
    wanted = chance.columns(cells, ["plan=gold"], ["Churned=yes"])
    assert lowered["surprise"] == pytest.approx(wanted["surprise"]) and wanted["surprise"] < 0
    assert f"only {lowered['basket_count']} (" in lowered["finding_text"]
    assert repr(result).count("with plan=basic,") == 1


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"target": "churn"}, 'no column named "churn" for `target`'),
        ({"target": "plan", "shape": "rows"}, "`target` is for `shape` table"),
        ({"target": "plan", "where": "plan = 'gold'"}, "plan gives 1"),
        ({"target": "plan", "consequent_item": "region=N"}, "not both"),
    ],
)
def test_a_wrong_target_is_refused(settings, message):
    with pytest.raises(AssocError, match=message):
        mine(plans(), **settings)


@pytest.mark.parametrize("how", [{}, {"format": "csv"}, {"format": "avro"}, {"layout": "mlxtend"}])
def test_findings_are_stored_and_made_again(duck, tmp_path, how):
    result = duck.mine(baskets_of("ab*40 cd*30 ef*300 g*90"), out=tmp_path, **how)
    assert len(result.findings) == 3
    assert load(tmp_path).findings.rows() == rules(tmp_path).findings.rows()
    assert load(tmp_path).findings.rows() == result.findings.rows()


def test_the_command_shows_findings_first(tmp_path):
    (tmp_path / "plans.csv").write_text("plan,churned\n" + "a,yes\n" * 40 + "b,no\n" * 160)
    shown = assoc_rules("mine", tmp_path / "plans.csv", "--target", "churned").stdout
    assert "Of 40 rows with plan=a, 40 (100%) have churned=yes, against 20% overall." in shown
    assert "Top rules" not in shown


def test_companions_are_ranked_by_surprise_without_those_that_chance_explains(duck):
    # The item 0 is in most baskets, so it is the most confident companion of every other.
    baskets = [
        basket + [0] * (key % 10 > 0) for key, basket in enumerate(shop(6, [[1, 2, 3], [], [], []]))
    ]
    result = duck.mine(baskets, max_size=2)
    rows = also_bought(result).rows()
    assert {(row["item"], row["also_bought"]) for row in rows} == {
        (a, b) for a in (1, 2, 3) for b in (1, 2, 3) if a != b
    }
    first, second = sorted((row for row in rows if row["item"] == 1), key=lambda row: row["rank"])
    assert first["surprise"] > second["surprise"] >= 4.6
    plain = result.also_bought(rank_by="confidence", top=1).rows()
    assert {row["also_bought"] for row in plain if row["item"]} == {0}
    offered = result.recommend([1], rank_by="surprise", top=2).rows()
    assert [row["item"] for row in offered] == [first["also_bought"], second["also_bought"]]
