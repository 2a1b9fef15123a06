"""Every shape of input gives what its baskets give, on every engine."""

import json
import random

import pandas
import polars
import pyarrow
import pytest

from assoc_orchestrator import AssocError, mine
from support import oracle
from support.tables import assert_equals_oracle, itemsets_of

ITEMS = ["milk", "it's", 'a "b"', "00123", "é\\", "x y"]
_rng = random.Random(5)
BASKETS = [[item for item in ITEMS if _rng.random() < 0.45] for _ in range(60)]
PADDED = [basket for basket in BASKETS if basket]


def amounts(basket):
    return {item: 2.0 if item in basket else 0 for item in ITEMS[:3]} | dict.fromkeys(basket, 1)


LISTS = {
    "array": lambda basket: basket,
    "JSON object": lambda basket: json.dumps(amounts(basket)),
    "escaped JSON object": lambda basket: json.dumps(amounts(basket)).replace('"', '\\"'),
    "doubled JSON object": lambda basket: json.dumps(amounts(basket)).replace('"', '""'),
    "JSON array": json.dumps,
    "semicolons": lambda basket: " ; ".join(basket) + ";",
    "braces": lambda basket: "{" + ",".join(basket) + "}",
}


def on_every_engine(names, chosen):
    return [
        pytest.param(name, marks=[pytest.mark.every_engine] * (name in chosen)) for name in names
    ]


@pytest.mark.parametrize(
    "form", on_every_engine(LISTS, ["JSON object", "JSON array", "semicolons"])
)
def test_lists(engine, form):
    rows = [(key, LISTS[form](basket)) for key, basket in enumerate(BASKETS)] + [(99, None)]
    table = engine.load(["id", "cart"], rows)
    result = engine.call("mine", table, shape="list", item="cart", min_count=3, max_size=2)
    assert_equals_oracle(result, BASKETS, 3, 2, 0.1)
    assert (result.summary["rows_read"], result.summary["rows_without_item"]) == (61, 1)


@pytest.mark.parametrize(
    "frame",
    [
        pyarrow.table(
            {"cart": pyarrow.array(map(amounts, BASKETS), pyarrow.map_("string", "float64"))}
        ),
        pandas.DataFrame({"cart": map(amounts, BASKETS)}),
        pandas.DataFrame({"cart": BASKETS}),
        polars.DataFrame(
            {"cart": [amounts(basket) for basket in BASKETS]}, infer_schema_length=None
        ),
    ],
    ids=["map", "dicts", "lists", "struct"],
)
def test_lists_in_frames(frame):
    assert_equals_oracle(mine(frame, shape="list", min_count=3), BASKETS, 3, 5, 0.1)


def test_lists_as_other_tools_print_them(engine):
    for cells in (
        ["a, b", "b, a", "b, c"],
        ["['a', 'b']", "['b', 'a']", "['b', 'c']"],
        ['{"a":NaN,"b":Infinity}', '{"b":1,"a":1,"a":2,"c":-1}', '{"b":true,"c":1e3,"a":null}'],
    ):
        table = engine.load(["cart"], [(cell,) for cell in cells])
        result = engine.call("mine", table, shape="list", min_count=2, min_confidence=1)
        assert [rule["rule_text"] for rule in result.rules.rows()] == ["{a} => {b}"]


@pytest.mark.parametrize(
    "cell", on_every_engine(['{"jam":1', '{"jam":"two"}', "jam", '["jam"]'], ['{"jam":1'])
)
def test_a_malformed_dictionary_shows_its_row_and_cell(engine, cell):
    table = engine.load(["id", "cart"], [(7, '{"tea":1}'), (8, cell)])
    with pytest.raises(AssocError) as refused:
        engine.call("mine", table, shape="list", basket="id")
    assert f"The row with id 8 has {cell} in cart" in str(refused.value)


def test_padded_rows(engine):
    rows = [[*basket, "", *[None] * 6][:6] for basket in [ITEMS, *PADDED, []]]
    result = engine.call("mine", engine.load("abcdef", rows), shape="rows", min_count=3)
    assert_equals_oracle(result, [ITEMS, *PADDED], 3, 5, 0.1)
    assert result.summary["rows_removed"] == 1


def test_padded_numbers_in_pandas_are_one_kind_of_item():
    result = mine(pandas.DataFrame([[1, 2], [2, None], [2, 1]]), shape="rows", min_count=2)
    assert itemsets_of(result) == {("1",): 2, ("2",): 3, ("1", "2"): 2}


FLAGS = {
    "numbers": (3, 0),
    "booleans": (True, False),
    "words": (" Yes", "no"),
    "digits": ("1.0", "0"),
}


@pytest.mark.parametrize("flags", on_every_engine(FLAGS, ["words"]))
def test_onehot_with_an_unnamed_id_column(engine, flags):
    rows = [
        (key + 1, *(FLAGS[flags][item not in basket] for item in ITEMS))
        for key, basket in enumerate(BASKETS)
    ]
    table = engine.load(["no", *ITEMS], rows)
    result = engine.call("mine", table, shape="onehot", min_count=3, max_size=2)
    assert_equals_oracle(result, BASKETS, 3, 2, 0.1)
    assert result.summary["basket"] == "no"


def test_a_table_of_categories(engine):
    table = engine.load(
        ["gift", "rush", "note"], [("y", "n", "a"), ("y", "n", "a"), ("n", "y", "")]
    )
    result = engine.call("mine", table, shape="table", columns="GIFT,rush", min_count=2)
    assert itemsets_of(result) == {("gift=y",): 2, ("rush=n",): 2, ("gift=y", "rush=n"): 2}


@pytest.mark.every_engine("spark", "bigquery")
def test_numbers_are_cut_into_ranges(engine):
    rows = [(age, f"{age},5", f"{age:03}", age // 7) for age in range(1, 9)] + [
        (None, "NA", "", None)
    ]
    table = engine.load(["age", "size", "code", "few"], rows)
    found = itemsets_of(engine.call("mine", table, shape="table", bins=2, min_count=1, max_size=1))
    assert {item: count for (item,), count in found.items()} == {
        **{"age=1..4": 4, "age=5..8": 4, "size=1.5..4.5": 4, "size=5.5..8.5": 4, "size=NA": 1},
        **{f"code={age:03}": 1 for age in range(1, 9)},
        **{"few=0": 6, "few=1": 2},
    }


def test_only_numbers_with_many_values_are_cut_unasked(duck):
    table = duck.load(["price", "rating"], [(n / 10, n % 10) for n in range(100)])
    found = itemsets_of(duck.call("mine", table, shape="table", max_size=1))
    assert len(found) == 15
    assert found["price=0..1.9",] == 20
    assert (
        len(duck.call("mine", table, shape="table", bins=0, min_count=1, max_size=1).itemsets)
        == 110
    )


SPELLINGS = {
    "numbers": float,
    "points": "{:,.2f}".format,
    "commas": lambda n: f"{n:.2f}".replace(".", ","),
}


@pytest.mark.parametrize("spelling", on_every_engine(SPELLINGS, ["commas"]))
def test_returns_cancel_purchases(engine, spelling):
    lines = [(1, "a", 3), (1, "b", 2), (2, "a", 1), (3, "b", 1500), (3, "a", -2)]
    lines += [(4, "a", 0.1), (4, "a", 0.2), (4, "a", -0.3)]
    rows = [(key, item, SPELLINGS[spelling](amount)) for key, item, amount in lines]
    table = engine.load(["b", "i", "q"], [*rows, (5, "a", None)])
    result = engine.call("mine", table, basket="b", item="i", quantity="q", min_count=1)
    assert itemsets_of(result) == {("a",): 2, ("b",): 2, ("a", "b"): 1}
    assert (result.summary["total_basket_count"], result.summary["rows_removed"]) == (3, 1)


def test_an_ambiguous_quantity_asks_for_the_decimal_mark(duck):
    table = duck.load(["b", "i", "q"], [(1, "a", "1,500"), (1, "a", "-2"), (2, "b", "1")])
    settings = {"basket": "b", "item": "i", "quantity": "q", "min_count": 1}
    with pytest.raises(AssocError, match=r'"1,500".*`decimal_mark`'):
        duck.call("mine", table, **settings)
    assert len(duck.call("mine", table, decimal_mark=".", **settings).itemsets) == 2
    assert len(duck.call("mine", table, decimal_mark=",", **settings).itemsets) == 1


@pytest.mark.parametrize(
    "where", ["price > 9", "day >= '2024-02-01' -- later", "price * 2 in (20, 21)"]
)
def test_where_compares_text_as_numbers_and_dates(engine, where):
    rows = [
        (1, "a", "10", "2024-2-1"),
        (1, "b", "9", "2024-1-31"),
        (2, "a", "10,5", "2024-10-1"),
        (3, "a", "", ""),
    ]
    table = engine.load(["b", "i", "price", "day"], rows)
    result = engine.call("mine", table, basket="b", item="i", where=where, min_count=1)
    assert itemsets_of(result) == {("a",): 2}
    assert (result.summary["rows_read"], result.summary["rows_filtered"]) == (4, 2)


@pytest.mark.parametrize("where", ["true); drop table t; --", "b > 1; select 1", "select 1"])
def test_where_is_one_condition(duck, where):
    with pytest.raises(AssocError, match="one SQL condition"):
        duck.mine([["a"]], where=where)


@pytest.mark.parametrize(
    ("columns", "settings", "shape"),
    [
        ({"b": [1, 2], "i": ["a, b", "b, c"]}, {"basket": "b", "item": "i"}, "list"),
        ({"b": [1, 2], "i": [["a"], ["b"]]}, {"basket": "b", "item": "i"}, "list"),
        ({"b": [1, 2], "i": ['{"a":1}', '{"b":1}']}, {"shape": "onehot"}, "list"),
        ({"a": [1, 0], "b": [0, 0], "c": [1, 1]}, {}, "onehot"),
        ({"a": [1, 0], "b": [0, 0], "c": [1, 1]}, {"shape": "rows"}, "onehot"),
        ({"order": [1, 1, 2, 2], "item": list("abcd")}, {"shape": "rows"}, "lines"),
        ({"order": [1, 1, 2, 2], "item": list("abcd")}, {"shape": "table"}, "lines"),
        ({"b": [1, 1, 2], "i": list("abc")}, {"shape": "list", "item": "i"}, "lines"),
        ({"a": ["red", "red"], "b": ["big", "small"]}, {"shape": "onehot"}, "table"),
        ({"a": list("abc"), "b": ["x", None, None], "c": ["y", None, None]}, {}, "rows"),
    ],
)
def test_the_wrong_shape_names_the_right_one(columns, settings, shape):
    with pytest.raises(AssocError, match=f"`shape` {shape}"):
        mine(pyarrow.table(columns), **settings)


def test_item_names_with_commas_are_not_taken_for_lists(duck):
    baskets = [["milk, whole", "tea, green"]] * 2
    assert itemsets_of(duck.mine(baskets)) == oracle.itemsets(baskets, 2, 5)


def test_a_setting_of_another_shape_is_refused(duck):
    with pytest.raises(AssocError, match="`bins` is for `shape` table, not lines"):
        duck.mine([["a"]], bins=3)
