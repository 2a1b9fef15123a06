"""Sources that could be misread as another shape are refused or read rightly."""

import random

import pyarrow
import pytest

from assoc_orchestrator import AssocError, mine
from support.tables import itemsets_of

_rng = random.Random(3)
# The longest basket comes first, so that it could pass for a header.
BASKETS = ["a,b,c,d,e"] + [",".join(_rng.sample("abcde", size)) for size in [1, 1, 2, 3] * 10]
ANSWERS = ["size,colour,gift"] + [
    ",".join(map(_rng.choice, [["S", "M", "L"], ["red", "blue"], ["card", "box"]]))
    for _ in range(40)
]


def saved(folder, lines):
    (file := folder / "data.csv").write_text("\n".join(lines) + "\n")
    return file


@pytest.mark.parametrize("shape", ["lines", "list", "onehot", "table"])
def test_a_first_basket_is_not_taken_for_a_header(tmp_path, shape):
    with pytest.raises(AssocError, match="looks like `shape` rows"):
        mine(saved(tmp_path, BASKETS), shape=shape)


def test_a_header_is_not_taken_for_a_basket(tmp_path):
    file = saved(tmp_path, ANSWERS)
    with pytest.raises(AssocError, match=r"looks like column names.*`shape` table"):
        mine(file, shape="rows")
    for header, baskets in [(True, 40), (False, 41)]:
        assert mine(file, shape="rows", header=header).summary["total_basket_count"] == baskets


def test_baskets_of_one_length_are_not_taken_for_a_table(tmp_path):
    assert mine(saved(tmp_path, ANSWERS[1:]), shape="rows").summary["total_basket_count"] == 40


def test_categories_without_a_key_look_like_a_table(tmp_path):
    with pytest.raises(AssocError, match="looks like `shape` table"):
        mine(saved(tmp_path, ANSWERS))


def test_a_onehot_source_of_two_thousand_columns():
    flags = {f"item {place}": [place % 1000 == 0, place == 0] for place in range(2000)}
    found = itemsets_of(mine(pyarrow.table(flags), shape="onehot", min_count=1))
    assert found == {("item 0",): 2, ("item 1000",): 1, ("item 0", "item 1000"): 1}


def test_a_onehot_source_as_wide_as_postgres_allows(engine):
    table = engine.load([f"c{place}" for place in range(1600)], [[True] + [False] * 1599] * 2)
    if engine.name == "postgres":
        with pytest.raises(AssocError, match="at most 1,597 columns; choose fewer with `columns`"):
            engine.call("mine", table, shape="onehot")
    else:
        assert itemsets_of(engine.call("mine", table, shape="onehot")) == {("c0",): 2}


def test_a_onehot_id_column_need_not_come_first(engine):
    rows = [(flag, key, 1) for key, flag in enumerate(["1", "1", "NaN", "n/a", "0"], 1)]
    result = engine.call("mine", engine.load(["jam", "id", "basketball"], rows), shape="onehot")
    assert itemsets_of(result) == {("jam",): 2, ("basketball",): 5, ("basketball", "jam"): 2}


@pytest.mark.parametrize("space", [" ", "\u00a0", "\u202f"])
def test_thousands_can_be_set_off_by_spaces(engine, space):
    table = engine.load(["price"], [(f"{n}{space}000,5",) for n in range(1, 5)])
    found = itemsets_of(engine.call("mine", table, shape="table", bins=2))
    assert found == {("price=1000.5..2000.5",): 2, ("price=3000.5..4000.5",): 2}


def test_a_stray_word_does_not_quietly_turn_numbers_into_categories(engine):
    table = engine.load(["price"], [(f"{n},5",) for n in range(30)] + [("#DIV/0!",)])
    with pytest.raises(AssocError, match='price holds numbers, but also "#DIV/0!"'):
        engine.call("mine", table, shape="table")
    assert len(engine.call("mine", table, shape="table", bins=0, min_count=1).itemsets) == 31
