"""Shapes, presets and layouts under real dbt. One command per engine builds them all."""

import json

import pyarrow
import pytest

from assoc_orchestrator import mine
from support.dbt_models import BASKETS, COLUMNS, TARGETS, assert_itemsets, call, lines, rows_of
from support.dbt_project import Project, target_of

ITEMS = "abcdefg"
KEYS = list(range(len(BASKETS)))
PLAIN = lines(BASKETS)
LINE_COUNT = len(PLAIN["product"])
SOURCES = {
    "lines": PLAIN,
    "carts": {
        "id": [*KEYS, 998, 999],
        "listed": [*BASKETS, None, None],
        "dictionary": [*(json.dumps(dict.fromkeys(b, 2) | {"z": 0}) for b in BASKETS), None, " "],
        "piped": [*map("|".join, BASKETS), None, None],
    },
    "padded": {f"item{n}": [[*basket, *[None] * 5][n] for basket in BASKETS] for n in range(5)},
    "flags": {"id": KEYS} | {item: [int(item in basket) for basket in BASKETS] for item in ITEMS},
    "people": {"Age": [n / 4 for n in KEYS], "first": [basket[0] for basket in BASKETS]},
    # Every basket gains a z and returns it, and one more basket is only a return.
    "sales": {
        "order_id": PLAIN["order_id"] + KEYS * 2 + [999],
        "product": PLAIN["product"] + ["z"] * (len(KEYS) * 2 + 1),
        "amount": ["1,5"] * (LINE_COUNT + len(KEYS)) + ["-1,5"] * (len(KEYS) + 1),
    },
    "gaps": {"order_id": [1, 1, 2, 2, None, 3], "Product Name": ["a", "b", "a", " ", "a", None]},
}
GAPS = {"basket": "order_id", "item": "product name", "min_count": 1}
# Each of these reads its source as BASKETS.
SHAPES = {
    "of_arrays": ("carts", {"shape": "list", "item": "listed"}),
    "of_json": ("carts", {"shape": "list", "item": "dictionary", "basket": "id"}),
    "of_text": ("carts", {"shape": "list", "item": "piped"}),
    "of_rows": ("padded", {"shape": "rows"}),
    "of_onehot": ("flags", {"shape": "onehot"}),
    "of_quantities": ("sales", COLUMNS | {"quantity": "amount"}),
    "of_filtered": ("sales", COLUMNS | {"where": "product <> 'z' -- no returns"}),
}
LONG_NAME = "long_" * 12
OTHERS = {
    "of_table": ("people", {"shape": "table", "bins": 3}),
    "as_sas": ("gaps", GAPS | {"preset": "sas"}),
    "uncounted": ("gaps", GAPS | {"null_rows": "ignore"}),
    LONG_NAME: ("gaps", GAPS | {"null_rows": "sample"}),
    "plain": ("lines", COLUMNS | {"max_size": 3}),
}
BY_VARS = {
    "preset": "tibco",
    "shape": "list",
    "basket": "id",
    "item": "piped",
    "separator": "|",
    "where": "id > 3",
    "null_rows": "all",
    "min_support": 0.05,
    "min_lift": 1.1,
    "notes": "Q3's",
}
LAYOUTS = {
    ("sas", "itemsets"): "sas_itemsets(ref('plain'), max_size=3)",
    ("sas", "rules"): "sas_rules(ref('plain_rules'), max_size=3)",
    ("mlxtend", "itemsets"): "mlxtend_itemsets(ref('plain'))",
    ("mlxtend", "rules"): "mlxtend_rules(ref('plain_rules'))",
}


def arguments(model):
    source, settings = (SHAPES | OTHERS)[model]
    return source, {"min_count": 4} | settings


def by_api(source, settings):
    return mine(pyarrow.table(SOURCES[source]), **settings)


@pytest.fixture(scope="module", params=TARGETS)
def built(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dbt")
    target = target_of(request, folder)
    project = Project.create(folder, target)
    for name, columns in SOURCES.items():
        project.load(name, columns)
    for model in SHAPES | OTHERS:
        source, settings = arguments(model)
        project.add_models(**{model: call("itemsets", f"source('raw', '{source}')", **settings)})
    for (layout, table), macro in LAYOUTS.items():
        project.add_models(**{f"{layout}_{table}": "{{ assoc." + macro + " }}"})
    project.add_models(
        plain_rules=call("rules", "ref('plain')"),
        sampled="select * from " + call("side_table", f"ref('{LONG_NAME}')", "'bad_data'"),
    )
    variables = {f"assoc_{name}": value for name, value in BY_VARS.items()}
    project.run("build", "--warn-error", assoc_source="raw.carts", **variables)
    return project


@pytest.mark.parametrize("model", SHAPES)
def test_each_shape_gives_what_its_baskets_give(built, model):
    assert_itemsets(built.read(model), BASKETS)


@pytest.mark.parametrize("model", [*SHAPES, "of_table", "as_sas", "uncounted"])
def test_itemsets_and_counts_of_rows_are_those_of_the_api(built, model):
    expected = by_api(*arguments(model))
    assert built.read(model) == rows_of(expected.itemsets) != []
    [record] = built.read(f"{model}__run")
    del record["source"]
    assert record == {name: expected.summary[name] for name in record}


def test_a_run_by_vars_is_that_of_the_api(built):
    expected, places = by_api("carts", BY_VARS), {"source": None, "output": None}
    [summary] = built.read("assoc_summary")
    assert summary | places == dict(expected.summary) | places
    assert (summary["preset"], summary["min_confidence"]) == ("tibco", 0.7)
    assert built.read("assoc_rules") == rows_of(expected.rules) != []
    assert [row["id"] for row in built.read("assoc_itemsets__bad_data")] == [998, 999]


def test_removed_rows_are_kept_only_on_request(built):
    assert [list(row.items()) for row in built.read("sampled")] == [
        [("order_id", key), ("Product Name", item)]
        for key, item in [(2, " "), (3, None), (None, "a")]
    ]
    assert sum(table.endswith("__bad_data") for table in built.tables()) == 2


@pytest.mark.parametrize(("layout", "table"), LAYOUTS)
def test_layout_macros_give_the_tables_of_the_api(built, layout, table):
    source, settings = arguments("plain")
    expected = getattr(by_api(source, settings | {"layout": layout}), table)
    assert built.read(f"{layout}_{table}") == rows_of(expected) != []
