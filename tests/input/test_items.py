"""The same data gives the same items, whatever kind of source holds it."""

import csv

import duckdb
import numpy
import pandas
import polars
import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assoc_orchestrator import mine, outliers, recommend, score
from assoc_orchestrator.runtime.errors import AssocError
from support import oracle
from support.tables import unchanged

KEYS = {"basket": "b", "item": "i"}
ALL = {"min_count": 1, "min_confidence": 0, "max_size": 3}
COMPOSED, APART = "th\xe9", "the\u0301"
# Each item, and the ways in which a source may hold it.
NUMBERS = {"101": [101.0], "-3": [-3.0], "20000000": [2e7], "1.5": [1.5]}
TEXTS = {
    COMPOSED: [COMPOSED, APART],
    "green tea": ["green tea", "green\xa0tea"],
    **{text: [text] for text in ("Tea", "tea", "00123", "123", "1E5", "1.0", "1")},
}


def counts(result):
    rows = result.itemsets.rows()
    found = {tuple(sorted(map(str, row["items"]))): row["basket_count"] for row in rows}
    assert len(found) == len(rows)
    return found


def written(file, header, rows):
    with file.open("w", encoding="utf-8", newline="") as out:
        csv.writer(out).writerows([header, *rows])
    return file


def baskets_from(spellings):
    """Baskets of (item, the value that stands for it)."""
    pairs = [(item, value) for item, values in spellings.items() for value in values]
    baskets = st.lists(st.sampled_from(pairs), min_size=1, max_size=3)
    return st.lists(baskets, min_size=1, max_size=5)


@settings(max_examples=8)
@given(baskets=baskets_from(NUMBERS) | baskets_from(TEXTS))
def test_every_source_gives_the_same_items(tmp_path, baskets):
    expected = oracle.itemsets([[item for item, _ in basket] for basket in baskets], 1, 3)
    values = [[value for _, value in basket] for basket in baskets]
    lines = [(key, *pair) for key, basket in enumerate(baskets) for pair in basket]
    table = pyarrow.table({"b": [line[0] for line in lines], "i": [line[2] for line in lines]})
    pyarrow.parquet.write_table(table, tmp_path / "lines.parquet")
    texts = [(key, value if isinstance(value, str) else item) for key, item, value in lines]
    flags = {value: [value in basket for basket in values] for _, _, value in lines}
    for source, reading in [
        (written(tmp_path / "lines.csv", "bi", texts), KEYS),
        (tmp_path / "lines.parquet", KEYS),
        (table.to_pandas(), KEYS),
        (polars.DataFrame({"i": values}), {"shape": "list"}),
        (pandas.DataFrame({"i": map(frozenset, values)}), {"shape": "list"}),
        (pandas.DataFrame(map(dict, map(enumerate, values))), {"shape": "rows", "columns": ["*"]}),
        (pandas.DataFrame(flags), {"shape": "onehot"}),
    ]:
        assert counts(mine(source, **reading, **ALL)) == expected


@pytest.mark.parametrize(
    ("values", "items"),
    [
        ([101.0, 2e7, None], [101, 20000000]),
        ([101.0, 1.5], ["1.5", "101"]),
        (["green tea", "green\xa0tea", "1.0"], ["1.0", "green tea"]),
    ],
)
def test_tables_give_plain_items(engine, values, items):
    table = engine.load(["b", "i"], [(1, value) for value in values])
    result = engine.call("mine", table, **KEYS, **ALL)
    assert [row["items"] for row in result.itemsets.rows() if row["set_size"] == 2] == [items]
    assert result.summary["item_count"] == 2


@pytest.mark.every_engine
def test_accents_are_one_item_or_refused(engine):
    table = engine.load(["b", "i"], [(1, COMPOSED), (1, APART), (2, APART)])
    if engine.name == "spark":
        with pytest.raises(AssocError, match=f'"{APART}" and "{COMPOSED}" .* NFC'):
            engine.call("mine", table, **KEYS)
    else:
        assert counts(engine.call("mine", table, **KEYS, **ALL)) == {(COMPOSED,): 2}


def test_a_return_cancels_another_spelling(engine):
    table = engine.load(["b", "i", "n"], [(1, "a b", 1), (1, "a\xa0b", -1), (1, "jam", 1)])
    assert counts(engine.call("mine", table, quantity="n", **KEYS, **ALL)) == {("jam",): 1}


def test_decimals_and_kept_missing_values():
    lines = duckdb.sql("select 1 as b, unnest([101.00, 102.00, null]) as i")
    assert set(counts(mine(lines, **KEYS, min_count=1, max_size=2))) >= {("101", "102")}
    assert (".", "101", "102") in counts(mine(lines, **KEYS, **ALL, keep_missing=True))


@pytest.mark.parametrize(
    "frame",
    [
        pandas.DataFrame({"i": [{"tea", 101.0}, ["tea", 101, numpy.nan], None]}),
        polars.DataFrame(
            {"i": polars.Series([{"tea", 101.0}, {"tea", 101}, None], dtype=polars.Object)}
        ),
    ],
)
def test_python_objects_in_cells(frame):
    before = repr(frame)
    assert counts(mine(frame, shape="list", **ALL)) == {("101",): 2, ("tea",): 2, ("101", "tea"): 2}
    assert repr(frame) == before


def test_one_hot_columns_that_differ_in_case(tmp_path):
    flags = {"tea": [1, 1, 0], "Tea": [1, 0, 0], "tea_1": [0, 0, 1]}
    expected = {("tea",): 2, ("Tea",): 1, ("tea_1",): 1, ("Tea", "tea"): 1}
    file = written(tmp_path / "flags.csv", flags, zip(*flags.values(), strict=True))
    pyarrow.parquet.write_table(table := pyarrow.table(flags), parquet := tmp_path / "a.parquet")
    for source in (file, parquet, pandas.DataFrame(flags), polars.DataFrame(flags), table):
        assert counts(mine(source, shape="onehot", **ALL)) == expected
        assert counts(mine(source, shape="onehot", columns=list(flags), **ALL)) == expected
        kept = mine(source, shape="onehot", where="tea_1 = 0", null_rows="all", **ALL)
        assert counts(kept) == {("tea",): 2, ("Tea",): 1, ("Tea", "tea"): 1}
        rules = mine(source, shape="table", columns=["Tea", "tea"], **ALL)
        assert counts(rules)["Tea=0", "tea=1"] == 1
        assert all(row["new_basket_count"] for row in score(source, rules=rules).rules)


@pytest.mark.parametrize("bins", [None, 0])
def test_booleans_in_a_table(engine, bins):
    rows = [("True", "True", True), ("TRUE", "Lies", True), ("NA", "Lies", False)]
    result = engine.call(
        "mine", engine.load(["a", "b", "c"], rows), shape="table", bins=bins, **ALL
    )
    singles = {items[0]: count for items, count in counts(result).items() if len(items) == 1}
    assert singles == {"a=true": 2, "a=NA": 1, "b=True": 1, "b=Lies": 2, "c=true": 2, "c=false": 1}


def test_whole_float_keys_are_integers(engine):
    lines = [(key % 2, key, item) for key in range(20) for item in "abc"[: 2 + key % 3]]
    whole = engine.load(["s", "b", "i"], lines)
    floats = engine.load(["s", "b", "i"], [(float(s), float(b), i) for s, b, i in lines])
    one, other = (
        engine.call("mine", table, by="s", holdout=0.4, **KEYS, **ALL) for table in (whole, floats)
    )
    assert sorted(map(repr, one.rules.rows())) == sorted(map(repr, other.rules.rows()))
    one, other = (
        engine.call("recommend", table, rules=one).recommendations.rows()
        for table in (whole, floats)
    )
    assert one
    assert sorted(map(repr, one)) == sorted(map(repr, other))


@pytest.mark.parametrize(
    ("values", "name", "left"),
    [
        ([101.0, 102.0], 102, "101"),
        ([101.0, 102.0], "102.0", "101"),
        (["101", "102"], numpy.float32(102), "101"),
        ([True, False], True, "False"),
        (["True", "False"], numpy.True_, "False"),
        (["jam", COMPOSED], APART, "jam"),
        (["jam", "green tea"], "green\xa0tea", "jam"),
        (["1", "1.0"], "1.0", "1"),
    ],
)
def test_named_items_are_spelled_alike(values, name, left):
    lines = pandas.DataFrame({"b": 1, "i": values})
    assert counts(mine(lines, exclude_item=name, **KEYS, **ALL)) == {(left,): 1}
    (rule,) = mine(lines, consequent_item=name, **KEYS, **ALL).rules.rows()
    assert list(map(str, rule["antecedent"])) == [left]
    (offer,) = mine(lines, **KEYS, **ALL).recommend([name]).rows()
    assert str(offer["item"]) == left


def test_text_with_a_fraction_does_not_name_the_whole_number():
    lines = pandas.DataFrame({"b": 1, "i": ["1", "2"]})
    assert ("1",) in counts(mine(lines, exclude_item="1.0", **KEYS, **ALL))


def test_rules_with_fractions_apply_to_floats(engine):
    rows = [(1, 101.0), (1, 102.0), (2, 101.0), (2, 102.0), (3, 101.0)]
    texts = engine.load(["b", "i"], [(key, str(item)) for key, item in rows])
    rules, floats = engine.call("mine", texts, **KEYS, **ALL), engine.load(["b", "i"], rows)
    scores = engine.call("score", floats, rules=rules)
    assert (unchanged(scores), scores.summary["advice"]) == (2, None)
    (offer,) = engine.call("recommend", floats, rules=rules).recommendations.rows()
    assert (offer["b"], offer["item"]) == (3, "102.0")
    assert len(engine.call("evidence", floats, rules=rules, rule_id=offer["rule_id"]).rows()) == 2
    assert [row["item"] for row in rules.recommend([101]).rows()] == ["102.0"]


def shop_lines(engine, shops):
    rows = [(shop, key, item) for key, shop in enumerate(shops) for item in "ab"]
    return engine.load(["shop", "b", "i"], rows)


@pytest.mark.parametrize(
    ("shops", "expected"),
    [
        ([COMPOSED, APART, APART, "x"], {COMPOSED: 3, "x": 1}),
        (["a b", "a\xa0b"], {"a b": 2}),
        ([APART, "a\xa0b"], {APART: 1, "a\xa0b": 1}),
    ],
)
def test_a_segment_in_two_spellings_is_one(engine, shops, expected):
    rules = engine.call("mine", shop_lines(engine, shops), by="shop", **KEYS, **ALL).rules.rows()
    assert {row["shop"]: row["basket_count"] for row in rules} == expected


@pytest.mark.parametrize(
    ("mined", "applied"), [([COMPOSED, APART], APART), ([APART], APART), ([COMPOSED], APART)]
)
def test_rules_apply_to_their_segment_in_another_spelling(engine, mined, applied):
    rules = engine.call("mine", shop_lines(engine, mined), by="shop", **KEYS, **ALL)
    cart = engine.load(["shop", "b", "i"], [(applied, 1, "a")])
    (offer,) = engine.call("recommend", cart, rules=rules).recommendations.rows()
    assert offer["item"] == "b"


def test_rules_with_both_spellings_keep_them_apart():
    rules = mine(pandas.DataFrame({"b": 1, "i": ["1", "1.0", "x"]}), **KEYS, **ALL)
    offers = recommend(pandas.DataFrame({"b": 1, "i": ["1", "x"]}), rules=rules).recommendations
    assert [row["item"] for row in offers.rows()] == ["1.0"]
    assert [row["item"] for row in rules.recommend(["1.0", "x"]).rows()] == ["1"]


def test_rules_with_capital_booleans_apply(engine):
    # The one word among the booleans keeps their capitals in the rules.
    rows = [("True", "a", "x")] * 9 + [("unknown", "b", "y")]
    mined = engine.load(["flag", APART, "z"], rows)
    rules = engine.call("mine", mined, shape="table", min_count=2, min_confidence=1)
    table = engine.load(["flag", APART, "z"], [(True, "a", "x"), (False, "a", "x")])
    found = engine.call("outliers", table, rules=rules)
    assert found.summary["breaking_row_count"] == 1
    assert {row["explanation"].split(" has ")[1] for row in found.exceptions.rows()} == {
        "flag=false"
    }


def test_rules_that_match_almost_nothing_say_so():
    lines = pandas.DataFrame({"b": 1, "i": [f"a{n}" for n in range(12)]})
    rules = mine(lines, **KEYS, min_count=1, max_size=2)
    others = pandas.DataFrame({"b": 1, "i": ["a1"] + [f"z{n}" for n in range(12)]})
    for apply in (score, recommend):
        advice = apply(others, rules=rules).summary["advice"]
        assert "almost no item" in advice
        assert '"a0", and it has "z0"' in advice
        assert apply(others[:3], rules=rules).summary["advice"] is None
    assert '"a0", and it has "z"' in recommend(cart=["z"], rules=rules).summary["advice"]

    rules = mine(pandas.DataFrame({"x": ["a"] * 3, "y": "b"}), shape="table")
    advice = outliers(pandas.DataFrame({"x": ["A"], "y": "B"}), rules=rules).summary["advice"]
    assert '"x=a", and it has "x=A"' in advice
