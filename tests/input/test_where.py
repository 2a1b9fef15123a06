"""`where` compares as people mean, and `quantity` leaves no empty basket behind."""

import pyarrow
import pyarrow.parquet
import pytest

from assoc_orchestrator import AssocError, mine, sequences
from support.project import shared_file

LINES = {"basket": "b", "item": "i", "min_count": 1}
LONG = 100000000000000001


def items_of(result):
    return sorted(row["item"] for row in result.itemset_items.rows())


def kept(engine, where, columns, **settings):
    """The places of the rows that meet the condition."""
    rows = [(n, n, *cells) for n, cells in enumerate(zip(*columns.values(), strict=True))]
    table = engine.load(["b", "i", *columns], rows)
    result = engine.call("mine", table, where=where, **LINES, **settings)
    assert result.summary["rows_read"] == len(rows)
    assert result.summary["rows_filtered"] == len(rows) - len(items_of(result))
    return items_of(result)


@pytest.mark.parametrize(
    ("where", "columns", "places"),
    [
        ("p > c", {"p": ["10", "9", ""], "c": ["9", "10", "1"]}, [0]),
        ("p > c", {"p": ["10", "9"], "c": [9, 10]}, [0]),
        ("p = c", {"p": ["1.50", "2"], "c": ["1.5", "3"]}, [0]),
        ("p = c", {"p": ["007", "8"], "c": ["7", "8"]}, [1]),
        ("p <> c", {"p": ["tea", "1"], "c": ["jam", "1"]}, [0]),
        ("p > c", {"p": ["2024-02-01", "2023-01-01"], "c": ["2024-01-31"] * 2}, [0]),
        ("p > '10'", {"p": ["9", "1"]}, [0]),
        (f"p = {LONG}", {"p": [str(LONG + n) for n in (-1, 0, 1)]}, [1]),
        (f"p = {LONG}0000001", {"p": [f"{LONG}000000{n}" for n in range(3)]}, [1]),
        (f"p in ({LONG}, 5)", {"p": [str(LONG + 1), str(LONG), "5.0"]}, [1, 2]),
        ("p > c", {"p": [str(LONG)] * 2, "c": [LONG - 1, LONG]}, [0]),
        ("p > 1000", {"p": ["1,234.50", "999.5", " 2000 "]}, [0, 2]),
        ("p > 1000", {"p": ["1 234,50", "999,5"]}, [0]),
        ("abs(p) - c >= 1", {"p": ["-10", "9"], "c": ["9", "10"]}, [0]),
        ("coalesce(p, 0) < (9) or b = 2", {"p": ["", "10", "11", "8"]}, [0, 2, 3]),
        ("p between 9 and c", {"p": ["10", "100"], "c": ["20", "20"]}, [0]),
        ("p > 9 and p <> 'n/a' -- priced", {"p": ["10", "n/a", "9"]}, [0]),
        ("p > 1", {"p": [2.0, float("nan"), 0.5]}, [0]),
    ],
)
def test_cells_compare_as_what_they_hold(engine, where, columns, places):
    assert kept(engine, where, columns) == places


@pytest.mark.every_engine("spark", "bigquery")
def test_numbers_follow_the_decimal_mark(engine):
    columns = {"p": ["1.500", "999", "n/a", "10"], "s": [str(LONG)] * 4}
    where = f"p > 100 and b <> 2 and s > {LONG - 1}"
    assert kept(engine, where, columns, decimal_mark=",") == [0, 1]


@pytest.mark.parametrize(
    ("where", "cells", "message"),
    [
        ("p > 100", ["1", "$4.50"], r'compares p as numbers, but it has "\$4.50"'),
        ("p > c", ["$4.50", "$10"], r'compares p as numbers, but it has "\$10"'),
        ("p > c", ["10", "n/a"], 'has "n/a"'),
        ("p > 100", ["1.500", "2"], '"1.500".*`decimal_mark`'),
        ("p = 1", ["1" * 40, "1"], f'"{"1" * 40}", which is too long'),
    ],
)
def test_an_unreadable_cell_is_quoted(duck, where, cells, message):
    with pytest.raises(AssocError, match=message):
        kept(duck, where, {"p": cells, "c": cells})


def test_a_cell_that_is_ruled_out_is_not_cast_in_a_file_that_is_read_in_place(tmp_path):
    columns = {"b": [1, 2, 3], "i": list("xyz"), "p": ["10", "n/a", "9"]}
    pyarrow.parquet.write_table(pyarrow.table(columns), file := tmp_path / "a.parquet")
    assert items_of(mine(file, where="p > 9 and lower(p) not like 'n%'", **LINES)) == ["x"]


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "parquet"])
def test_every_file_must_have_the_columns_of_where(duck, tmp_path, suffix):
    for name, more in {"a": ", 5 as price", "b": ""}.items():
        duck.connection.execute(f"copy (select 1 b, 'x' i{more}) to '{tmp_path / name}.{suffix}'")
    with pytest.raises(AssocError, match=rf'b\.{suffix} has no column named "price"'):
        mine(tmp_path, where="price > 1", **LINES)


PURCHASES = [(key, key % 2, item, 1) for key in range(20) for item in "xyz"[: 2 + key % 3 // 2]]
RETURNS = [(key, key % 3, "x", amount) for key in range(20, 40) for amount in (key % 2, -1)]


@pytest.mark.parametrize("settings", [{}, {"by": "shop"}, {"holdout": 0.5}])
def test_a_basket_of_returns_changes_nothing(engine, settings):
    def mined(rows, **quantity):
        table = engine.load(["b", "shop", "i", "q"], rows)
        result = engine.call("mine", table, **LINES, **settings, **quantity)
        counts = [result.summary[name] for name in ("total_basket_count", "segment_count")]
        return counts, sorted(result.rules.rows(), key=repr)

    assert mined(PURCHASES + RETURNS, quantity="q") == mined(PURCHASES)


def test_a_return_is_no_visit():
    columns = {"c": [1, 1, 1, 2], "t": [1, 2, 3, 1], "i": list("xxyx"), "q": [1, -1, 1, -1]}
    summary = sequences(
        pyarrow.table(columns), customer="c", time="t", item="i", quantity="q", min_count=1
    ).summary
    assert (summary["visit_count"], summary["total_customer_count"]) == (2, 1)


def test_nothing_but_returns_is_refused(duck):
    with pytest.raises(AssocError, match="No basket has an item whose q adds up"):
        duck.call("mine", duck.load(["b", "shop", "i", "q"], RETURNS), quantity="q", **LINES)


def test_the_cancelled_invoices_of_online_retail_are_no_baskets():
    file = shared_file("online_retail.csv.gz")
    result = mine(file, basket="InvoiceNo", item="Description", quantity="Quantity", max_size=1)
    assert result.summary["total_basket_count"] == 20_136
