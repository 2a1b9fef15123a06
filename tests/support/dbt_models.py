"""Sources and models that several dbt tests build."""

import random

import pytest
import yaml

from support import oracle
from support.samples import phones

_random = random.Random(7)
BASKETS = [_random.sample("abcdefg", _random.randint(1, 5)) for _ in range(80)]
VARS = {
    "assoc_source": "model_lines",
    "assoc_basket": "order_id",
    "assoc_item": "product",
    "assoc_min_count": 4,
    "assoc_max_size": 4,
    "assoc_min_confidence": 0.4,
    # Nothing in these baskets stands out, so the default would list no companion.
    "assoc_rank_by": "confidence",
}
# assoc_findings is apart, since its compiled SQL is its input and it can be empty.
PACKAGED = [
    "assoc_itemsets",
    "assoc_rules",
    "assoc_items",
    "assoc_itemset_items",
    "assoc_summary",
    "assoc_also_bought",
]
RAW = "source('raw', 'lines')"
VIEW = "{{ config(materialized='view') }}"
TARGETS = ["duck", "postgres"]


def lines(baskets, basket="order_id", item="product"):
    return {
        basket: [number for number, items in enumerate(baskets) for _ in items],
        item: [each for items in baskets for each in items],
    }


def call(macro, *relations, **settings):
    arguments = [*relations, *(f"{name}={value!r}" for name, value in settings.items())]
    return "{{ assoc." + macro + "(" + ", ".join(arguments) + ") }}"


def mining(source=RAW, **settings):
    defaults = {"basket": "order_id", "item": "product", "min_count": 4}
    return call("itemsets", source, **defaults | settings)


def assert_itemsets(rows, baskets, min_count=4, max_size=5):
    found = sorted((tuple(row["items"]), row["basket_count"]) for row in rows)
    assert found == sorted(oracle.itemsets(baskets, min_count, max_size).items())


COLUMNS = {"basket": "order_id", "item": "product"}


def rows_of(table):
    return sorted(table.rows(), key=repr)


def assert_same(rows, table):
    """Engines round logarithms differently."""
    expected = rows_of(table)
    assert len(rows) == len(expected) > 0
    for row, wanted in zip(rows, expected, strict=True):
        assert list(row) == list(wanted)
        assert row == {
            name: pytest.approx(value, rel=1e-9, abs=0) if isinstance(value, float) else value
            for name, value in wanted.items()
        }


def sales(seed):
    """Two stores with the same basket keys, in which a leads to b."""
    chance = random.Random(seed)
    baskets = [chance.sample("acdefghijk", chance.randint(2, 3)) for _ in range(800)]
    for basket in baskets:
        if "a" in basket and chance.random() < 0.9:
            # It takes another item's place, so that basket size does not explain it.
            basket[basket.index("a") - 1] = "b"
    north, south = lines(baskets[:500]), lines(baskets[500:])
    stores = ["north"] * len(north["product"]) + ["south"] * len(south["product"])
    return {"Store Name": stores} | {name: north[name] + south[name] for name in north}


SOURCES = {"lines": sales(1), "later": sales(2)}
MINING = COLUMNS | {"min_count": 4, "max_size": 3}
PEOPLE = {"age": list(range(60)), "stage": ["young"] * 30 + ["old"] * 30}
TABLES = SOURCES | {
    "phones": phones(("416", "Montreal")).to_pydict(),
    "clean_phones": phones().to_pydict(),
    "people": PEOPLE,
    "filtered_away": PEOPLE,
    "newcomers": {"age": [5, 45], "stage": ["old", "old"]},
}


def add_tests(project, tests):
    models = []
    for name, test in tests.items():
        project.add_models(**{f"{name}_view": f"select * from {{{{ source('raw', '{name}') }}}}"})
        named = {"assoc.no_rule_exceptions": test | {"name": f"{name}_follow_rules"}}
        models.append({"name": f"{name}_view", "data_tests": [named]})
    project.write("models/tests.yml", yaml.safe_dump({"models": models}))
