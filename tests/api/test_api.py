"""The Python API: what it takes, what it gives, and what it leaves behind."""

import gc
import subprocess
import sys

import duckdb
import pandas
import polars
import pyarrow
import pytest

from assoc_orchestrator import AssocError, mine, report, rules
from support.tables import baskets_of, itemsets_of

LINES = {"order": [1, 1, 2, 2, 3], "product": ["jam", "tea", "jam", "tea", "jam"]}
COLUMNS = {"basket": "order", "item": "product"}
ITEMSETS = {("jam",): 3, ("tea",): 2, ("jam", "tea"): 2}


@pytest.mark.parametrize(
    "frame",
    [
        pandas.DataFrame(LINES),
        pandas.DataFrame(LINES).astype({"product": "category"}),
        pandas.DataFrame(LINES).set_index("order"),
        polars.DataFrame(LINES),
        polars.LazyFrame(LINES),
        polars.DataFrame(LINES).cast({"product": polars.Categorical}),
        pyarrow.table(LINES),
        duckdb.from_arrow(pyarrow.table(LINES)),
    ],
    ids=lambda frame: type(frame).__name__,
)
def test_frames_are_sources(frame):
    assert itemsets_of(mine(frame, **COLUMNS)) == ITEMSETS


def test_a_missing_number_in_pandas_is_not_an_item():
    frame = pandas.DataFrame({"order": [1, 1, 2, 2], "product": [5, None, 5, None]})
    assert itemsets_of(mine(frame, **COLUMNS)) == {(5,): 2}


def test_tables_convert_to_frames():
    found = mine(polars.DataFrame(LINES), **COLUMNS).rules
    gc.collect()
    expected = ["{jam} => {tea}", "{tea} => {jam}"]
    assert sorted(found.to_pandas()["rule_text"]) == expected
    assert sorted(found.to_polars()["rule_text"]) == expected
    assert sorted(found.to_arrow()["rule_text"].to_pylist()) == expected
    assert "2 rows" in repr(found)


def test_it_runs_in_a_notebook_without_widgets(tmp_path):
    (tmp_path / "lines.jsonl").write_text('{"order": 1, "product": "jam"}\n')
    # This is what DuckDB takes for a notebook. It looks once, hence the new process.
    script = f"""
import sys, types
shell = types.SimpleNamespace(config={{"IPKernelApp": {{}}}})
sys.modules["IPython"] = types.ModuleType("IPython")
sys.modules["IPython"].get_ipython = lambda: shell
sys.modules["ipywidgets"] = None
import assoc_orchestrator
assoc_orchestrator.mine("lines.jsonl", **{COLUMNS})
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)


def test_a_result_stands_for_stored_results():
    result = mine(pyarrow.table(LINES), **COLUMNS)
    stricter = rules(result, min_confidence=0.9)
    assert [rule["rule_text"] for rule in stricter.rules] == ["{tea} => {jam}"]
    assert stricter.summary["rows_read"] == 5
    assert report(result).html == result.report().html


def test_a_result_reads_well():
    result = mine(pyarrow.table(LINES), **COLUMNS)
    assert "3 baskets, 2 items" in repr(result)
    assert "{tea} => {jam}" in repr(result)
    assert dict(result.summary)["rule_count"] == 2


@pytest.mark.every_engine("bigquery")
def test_a_closed_result_leaves_no_tables(engine):
    table = engine.load(list(LINES), list(zip(*LINES.values(), strict=True)))
    gc.collect()
    before = engine.tables()
    with engine.call("mine", table, **COLUMNS) as result:
        assert len(result.rules) == 2
    assert engine.tables() == before
    with pytest.raises(AssocError, match="closed"):
        result.rules.rows()


def test_a_refused_run_leaves_no_tables(engine):
    with pytest.raises(AssocError, match="max_candidates"):
        engine.mine(baskets_of("abcdefgh"), min_count=1, max_candidates=30)
    assert not [table for table in engine.tables() if "level" in table]


def test_results_can_be_joined_on_the_users_connection():
    connection = duckdb.connect()
    connection.from_arrow(pyarrow.table(LINES)).create("Order Lines")
    result = mine(connection, "order lines", **COLUMNS)
    assert connection.sql(f"select max(lift) from {result.rules.relation}").fetchall() == [(1,)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"item": "prodct"}, 'no column named "prodct".*the columns are order, product'),
        ({"item": None}, "Name the item column"),
        ({"item": "order"}, "must be different columns"),
        ({"min_support": 0.1, "min_count": 2}, "not both"),
        ({"min_confidence": 80}, "write 0.5 for 50%"),
        ({"min_confidence": float("nan")}, "`min_confidence` must be"),
        ({"max_size": 51}, "from 1 to 50"),
        ({"min_count": 1.5}, "whole number"),
        ({"min_suport": 0.1}, "no setting min_suport"),
        ({"table": "lines"}, "leave it out"),
    ],
)
def test_mistakes_name_their_cause(arguments, message):
    with pytest.raises(AssocError, match=message):
        mine(pyarrow.table(LINES), **{**COLUMNS, **arguments})


def test_an_empty_source_is_refused():
    with pytest.raises(AssocError, match="has no rows"):
        mine(pyarrow.table(LINES).slice(0, 0), **COLUMNS)


def test_something_that_is_no_table_is_refused():
    with pytest.raises(AssocError, match="but is a int"):
        mine(7, **COLUMNS)
