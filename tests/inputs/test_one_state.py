"""All counts of a run come from one state of the source, and never from its own output."""

import itertools

import duckdb
import pytest

from assoc_orchestrator import AssocError, mine, score
from assoc_orchestrator.runtime.driver import Watcher

LINES = {"basket": "b", "item": "i", "min_count": 1}


def before_each_statement(monkeypatch, action):
    monkeypatch.setattr(Watcher, "statement", lambda self, sql, dialect: action(sql))


def growing_table(engine, monkeypatch):
    """Before each statement it gains a basket {x, y}, a row without a key, and a free item."""
    table = engine.load(["b", "t", "i", "p"], [(0, 0, "x", "1")])
    engine.connection.execute(f"delete from {table}")
    keys = itertools.count()

    def grow(sql):
        key = next(keys)
        engine.connection.execute(
            f"insert into {table} values ({key}, 1, 'x', '1'), ({key}, 1, 'y', '1'),"
            f" (null, null, 'x', '1'), ({key}, 1, 'free', '0')"
        )

    before_each_statement(monkeypatch, grow)
    return table


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"null_rows": "all"},
        {"where": "i <> 'free'"},
        {"where": "p > 0", "null_rows": "all"},
        {"where": "p > 0", "quantity": "p"},
    ],
)
def test_a_table_that_grows_is_counted_once(engine, monkeypatch, settings):
    result = engine.call("mine", growing_table(engine, monkeypatch), **LINES, **settings)
    baskets = result.summary["total_basket_count"]
    assert {row["support"] for row in result.itemsets.rows()} == {1}
    assert result.summary["rows_read"] == 4 * baskets
    assert result.summary["rows_filtered"] == (baskets if "where" in settings else 0)
    assert result.summary["rows_removed"] == baskets
    if "null_rows" in settings:
        assert result.bad_data.rows() == [{"b": None, "t": None, "i": "x", "p": "1"}] * baskets


def test_rows_without_a_time_come_from_the_same_read(engine, monkeypatch):
    table = growing_table(engine, monkeypatch)
    summary = engine.call("sequences", table, customer="b", time="t", item="i").summary
    assert summary["rows_without_time"] == summary["total_customer_count"]
    assert summary["rows_without_customer"] == 0


def write_baskets(file, count):
    duckdb.execute(
        f"copy (select range as b, unnest(['x', 'y']) i from range({count})) to '{file}'"
    )
    return file


@pytest.mark.parametrize("function", [mine, score])
def test_a_file_that_is_replaced_fails_the_run_and_writes_nothing(tmp_path, monkeypatch, function):
    file = write_baskets(tmp_path / "a.parquet", 10)
    longer = write_baskets(tmp_path / "b.parquet", 100)
    settings = {"rules": mine(file, **LINES)} if function is score else LINES
    before_each_statement(
        monkeypatch, lambda sql: "sum(rows_kept)" not in sql or longer.replace(file)
    )
    with pytest.raises(AssocError, match=r"a\.parquet changed during the run"):
        function(file, **settings, out=tmp_path / "results")
    assert not (tmp_path / "results").exists()


def test_a_parquet_file_is_not_copied(tmp_path, monkeypatch):
    file, statements = write_baskets(tmp_path / "a.parquet", 10), []
    before_each_statement(monkeypatch, statements.append)
    mine(file, where="b < 5", **LINES)
    made = [sql.split()[3].split("_", 4)[4] for sql in statements if sql.startswith("create temp")]
    assert made[0] == "item_counts"


def test_a_random_condition_is_decided_once(tmp_path):
    file = write_baskets(tmp_path / "a.parquet", 2000)
    result = mine(file, where="i = 'x' and random() < 0.5", **LINES)
    [itemset] = result.itemsets.rows()
    assert itemset["basket_count"] == 4000 - result.summary["rows_filtered"]
    assert itemset["support"] == 1


@pytest.mark.parametrize(
    ("pattern", "out", "options"),
    [
        ("", "results", {"format": "csv"}),
        ("", "", {"format": "csv"}),
        ("", "results", {"name": "may"}),
        ("**/*", "results", {"format": "csv"}),
        ("*", "results.duckdb", {}),
    ],
)
def test_results_among_the_source_files_are_not_mined(tmp_path, pattern, out, options):
    (tmp_path / "baskets.txt").write_text("x,y\nx,y,z\nx\ny\n")
    (staging := tmp_path / ".assoc-left").mkdir()
    (staging / "rules.csv").write_text("a,b\n")
    for _ in range(2):
        with mine(
            tmp_path / pattern, shape="rows", out=tmp_path / out, overwrite=True, **options
        ) as result:
            assert result.summary["total_basket_count"] == 4


def test_a_result_that_is_named_outright_is_read_but_not_replaced(tmp_path):
    out = tmp_path / "results"
    mine(write_baskets(tmp_path / "a.parquet", 10), out=out, **LINES).close()
    reading = {"shape": "list", "item": "items"}
    assert mine(out / "itemsets.parquet", **reading).summary["total_basket_count"] == 3
    with pytest.raises(AssocError, match="choose another `out`"):
        mine(out / "itemsets.parquet", out=out, overwrite=True, **reading)


def test_a_glob_of_folders_passes_over_the_results(tmp_path):
    (tmp_path / "may").mkdir()
    write_baskets(tmp_path / "may" / "a.parquet", 10)
    for _ in range(2):
        with mine(tmp_path / "*", out=tmp_path / "results", overwrite=True, **LINES) as result:
            assert result.summary["total_basket_count"] == 10


def test_spark_refuses_results_among_its_files(spark, tmp_path):
    mine(write_baskets(tmp_path / "a.parquet", 10), out=tmp_path, **LINES).close()
    with pytest.raises(AssocError, match=r"findings\.parquet, which assoc wrote"):
        spark.call("mine", str(tmp_path / "*.parquet"), **LINES)
    with spark.call("mine", str(tmp_path / "a.parquet"), **LINES) as result:
        assert result.summary["total_basket_count"] == 10
