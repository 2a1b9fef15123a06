"""The further measures, redundancy and condensed itemsets, against brute force."""

import itertools
from contextlib import closing
from decimal import Decimal

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from assoc_orchestrator.runtime.templates import load_macros
from support import oracle
from support.samples import MIXED, baskets_of_letters
from support.tables import baskets_of, itemsets_of, rules_of

MEASURES = list(oracle.further_measures(1, 1, 1, 1))


def evaluated(engine, names, tables):
    """The public macros, in a query of the user's own."""
    assoc = load_macros(engine.name)
    table = engine.load(["k", "a", "x", "y", "n"], [(k, *row) for k, row in enumerate(tables)])
    cells = ", ".join(f"{getattr(assoc, name)('a', 'x', 'y', 'n')} as {name}" for name in names)
    with closing(engine.opened()) as opened:
        return opened.read(f"select {cells} from {table} order by k")


@pytest.mark.every_engine
def test_measures_of_every_small_table_and_some_larger(engine):
    cells = [
        *itertools.product(range(4), repeat=4),
        *itertools.product([0, 7, 8, 30, 400], repeat=4),
    ]
    tables = [(a, a + b, a + c, a + b + c + d) for a, b, c, d in cells if a + b + c + d]
    for table, row in zip(tables, evaluated(engine, MEASURES, tables), strict=True):
        for name, value in oracle.further_measures(*table).items():
            expected = None if value is None else pytest.approx(value, rel=1e-8, abs=1e-300)
            assert row[name] == expected, (name, table)


def test_the_published_example(engine):
    values = [0.555556, 0.5, 0.5, 0.675, 0.670820, 0.166667, 6, 3.333333, 0.084901]
    (row,) = evaluated(engine, MEASURES, [(6, 8, 10, 20)])
    assert list(row.values()) == pytest.approx(values, abs=5e-7)


def tail_by_ratios(both, antecedent, consequent, total):
    """Each term relative to the one at `both`, in 28 digits, as far out as any term matters."""
    sums = []
    for step in (1, -1):
        k, term, found = both, Decimal(1), Decimal(0)
        while term > Decimal("1e-25") and k + step >= 0:
            low = min(k, k + step)
            ratio = Decimal((antecedent - low) * (consequent - low))
            ratio /= (low + 1) * (total - antecedent - consequent + low + 1)
            k, term = k + step, term * ratio**step
            found += term
        sums.append(found)
    return float((1 + sums[0]) / (1 + sum(sums)))


def test_fisher_at_a_billion_baskets(engine):
    tables = [(250_000_000 + more, 5 * 10**8, 5 * 10**8, 10**9) for more in (-9000, 1, 60_000)]
    tables += [(1150, 10**6, 10**6, 10**9), (2, 30, 40_000, 10**9)]
    found = [row["fisher_p"] for row in evaluated(engine, ["fisher_p"], tables)]
    assert found == pytest.approx([tail_by_ratios(*table) for table in tables], rel=1e-8, abs=0)


def test_improvement_and_redundancy(engine):
    @settings(**engine.tries)
    @given(baskets_of_letters, st.sampled_from([0, 0.5, 0.8]))
    @example(MIXED, 0.5)
    def check(baskets, confidence):
        everything = oracle.rules(baskets, 2, 5, confidence)
        gains = {sides: oracle.improvement(baskets, *sides) for sides in everything}
        result = engine.mine(
            baskets,
            min_count=2,
            min_confidence=confidence,
            non_redundant=True,
            measures="improvement",
        )
        found = {
            sides: row["improvement"] for sides, row in rules_of(result, ["improvement"]).items()
        }
        assert found == pytest.approx(
            {sides: float(gain) for sides, gain in gains.items() if gain > 0}
        )

    check()


def test_all_measures_are_added_to_every_rule(engine):
    found = rules_of(engine.mine(MIXED, min_count=2, measures="all"), [*MEASURES, "improvement"])
    assert found.keys() == oracle.rules(MIXED, 2, 5, 0.1).keys()
    for sides, row in found.items():
        expected = oracle.further_measures(*oracle.counts(MIXED, *sides))
        assert row == pytest.approx(
            expected | {"improvement": float(oracle.improvement(MIXED, *sides))}
        )


def test_top_rules_are_the_best_of_the_non_redundant(engine):
    def top(count, **settings):
        return engine.mine(MIXED, min_count=2, **settings).top_rules(count).rows()

    assert top(8) == top(8, non_redundant=True)
    assert len(top(999)) == len(engine.mine(MIXED, min_count=2, non_redundant=True).rules)


def test_a_huge_lift_on_three_baskets_does_not_come_first(duck):
    result = duck.mine(
        baskets_of("ab*3 cd*40 e*500") + [list("a")] * 3 + [list("b")] * 9, min_count=3
    )
    assert max(rule["lift"] for rule in result.rules.rows()) > 20
    assert result.top_rules(1).rows()[0]["basket_count"] == 40


@pytest.mark.parametrize("kind", ["closed", "maximal"])
def test_condensed_itemsets_are_exact_at_the_size_cap(engine, kind):
    @settings(**engine.tries)
    @given(baskets_of_letters, st.integers(1, 3), st.integers(1, 5))
    @example(MIXED, 2, 2)
    @example(baskets_of("uxy*6 ux*2 uy*4 u*8"), 2, 5)
    def check(baskets, count, size):
        result = engine.mine(baskets, min_count=count, max_size=size, itemsets=kind)
        assert itemsets_of(result) == oracle.condensed(baskets, count, size, kind)
        assert rules_of(result) == oracle.rules(baskets, count, size, 0.1)

    check()
