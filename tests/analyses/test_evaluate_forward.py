"""Evaluation that mines the past and tests on what followed."""

import random
from collections import Counter
from datetime import date

import pytest

import assoc_orchestrator as assoc
from support import oracle, shop
from support.shop import KEYS, ROWS

FORWARD = {"customer": "customer", "time": "day"}
SEARCH = {"min_count": 5, "max_size": 3, "top": 2}


def figures(offers, hidden):
    ranks = [
        offered.index(item) + 1
        for offered, item in zip(offers, hidden, strict=True)
        if item in offered
    ]
    return pytest.approx((len(ranks) / len(hidden), sum(1 / rank for rank in ranks) / len(hidden)))


@pytest.mark.every_engine("bigquery")
def test_each_method_scores_as_brute_force_does(engine):
    split = "2026-08-01"
    earlier = [row for row in ROWS if row[4] < split]
    days = sorted({row[0]: row[4] for row in earlier}.values(), reverse=True)
    recent = [row for row in earlier if row[4] >= days[len(days) // 10 - 1]]
    overall, tested = Counter(row[1] for row in earlier), {}
    for basket, item, customer, _, day, _ in ROWS:
        if day >= split:
            tested.setdefault((basket, customer), []).append(item)
    drawn = [
        (customer, sorted(items, key=lambda item: oracle.text_id(f"{basket}|{item}")))
        for (basket, customer), items in tested.items()
        if items[1:]
    ]
    hidden = [items[0] for _, items in drawn]

    def commonest(rows, shown):
        counts = Counter(row[1] for row in rows if row[1] not in shown)
        return sorted(counts, key=lambda item: (-counts[item], -overall[item], item))[:2]

    rules = assoc.mine(shop.frame(earlier), max_consequent_size=1, min_count=5, max_size=3, **KEYS)
    rules = rules.rules.rows()
    methods = {
        "popular": lambda _, shown: commonest(earlier, shown),
        "recent bestsellers": lambda _, shown: commonest(recent, shown),
        "own earlier purchases": lambda who, shown: commonest(
            (r for r in earlier if r[2] == who), shown
        ),
        "rules": lambda _, shown: [offer[0] for offer in oracle.recommendations(shown, rules, 2)],
    }
    result = shop.run(engine, "evaluate", split_at=split, **FORWARD, **SEARCH)
    found = {r["method"]: (r["hit_rate"], r["mean_reciprocal_rank"]) for r in result.evaluation}
    for name, offer in methods.items():
        assert found[name] == figures([offer(who, items[1:]) for who, items in drawn], hidden), name
    assert result.summary["tested_basket_count"] == len(drawn)


def test_the_split_can_be_spelled_in_any_way_or_left_out():
    def run(**settings):
        return assoc.evaluate(shop.frame(), **KEYS, **FORWARD | settings, **SEARCH)

    default = run()
    split = date.fromisoformat(default.summary["split_at"])
    assert default.summary["total_basket_count"] == pytest.approx(
        0.8 * len(shop.baskets_of(ROWS)), abs=5
    )
    for spelling in (split, f"{split:%d %B %Y}", f"{split:%Y%m%d}"):
        assert run(split_at=spelling).evaluation.rows() == default.evaluation.rows()
    by_number = run(time="basket", split_at=499.5).summary
    assert by_number["total_basket_count"] == len({row[0] for row in ROWS if row[0] < 500})


def test_the_verdict_says_plainly_when_the_rules_lose():
    rng, rows = random.Random(5), []
    for basket in range(1500):
        who = rng.randrange(60)
        items = {who % 20, 20 + who % 3 * 7 + who // 20, 50 + rng.randrange(9)}
        rows += [(basket, item, who, "", str(basket), 0.0) for item in items]
    result = assoc.evaluate(shop.frame(rows), top=1, max_size=2, **KEYS, **FORWARD)
    assert "They beat the bestsellers" in repr(result)
    assert "They lose to the customer's own earlier purchases" in repr(result)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"split_at": "2026-05-01"}, "give `time` too"),
        ({"time": "day", "split_at": "2030-01-01"}, "between 2026-01-01 and 2026-09-27"),
        ({"time": "day", "split_at": 7}, "has dates, so `split_at` must be one"),
        ({"time": "day", "split_at": "soon"}, '`split_at` has "soon", which cannot be read'),
        ({"time": "day", "split_at": "03/04/2026"}, "ambiguous"),
    ],
)
def test_mistakes_are_named(settings, message):
    with pytest.raises(assoc.AssocError, match=message):
        assoc.evaluate(shop.frame(), **KEYS, **settings)
