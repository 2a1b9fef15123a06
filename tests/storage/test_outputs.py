"""Result folders and database files: what they hold, and what they never overwrite."""

import csv
import json

import duckdb
import pyarrow
import pyarrow.parquet
import pytest

from assoc_orchestrator import AssocError, mine
from assoc_orchestrator.storage import local_folder

LINES = pyarrow.table({"basket": [1, 1, 2, 2, 3], "item": ['"a",', "é", '"a",', "é", "é"]})

WRITTEN = ["findings", "rules", "itemsets", "size_classes"]
FILES = [*WRITTEN, "items", "too_rare"]


def write(out, source=LINES, **options):
    return mine(source, basket="basket", item="item", out=out, **options)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def by_id(rows):
    return sorted(rows, key=lambda row: int(row["rule_id"]))


def test_parquet_holds_the_tables(tmp_path):
    result = write(tmp_path / "new" / "results")
    folder = tmp_path / "new" / "results"
    assert set(contents(folder)) == {*(f"{name}.parquet" for name in FILES), "summary.json"}
    stored = pyarrow.parquet.read_table(folder / "rules.parquet").to_pylist()
    assert by_id(stored) == by_id(result.rules.rows())
    summary = json.loads((folder / "summary.json").read_text())
    assert (summary["format_version"], summary["rule_count"]) == (2, 2)
    assert summary["output"] == str(folder)


@pytest.mark.parametrize(("kind", "delimiter"), [("csv", ","), ("tsv", "\t")])
def test_text_files_hold_arrays_as_json(tmp_path, kind, delimiter):
    write(tmp_path, format=kind)
    with (tmp_path / f"itemsets.{kind}").open(encoding="utf-8") as file:
        items = [json.loads(row["items"]) for row in csv.DictReader(file, delimiter=delimiter)]
    assert items == [["é"], ['"a",'], ['"a",', "é"]]


def test_earlier_results_are_replaced_only_on_request(tmp_path):
    write(tmp_path)
    (tmp_path / "notes.txt").write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(AssocError, match="`overwrite`"):
        write(tmp_path, format="csv")
    assert contents(tmp_path) == before

    write(tmp_path, format="csv", overwrite=True)
    assert set(contents(tmp_path)) == {
        *(f"{name}.csv" for name in FILES),
        "summary.json",
        "notes.txt",
    }


@pytest.mark.parametrize("name", ["rules.parquet", "summary.json"])
def test_the_users_own_files_are_never_replaced(tmp_path, name):
    (tmp_path / name).write_text("{}")
    with pytest.raises(AssocError, match="not from assoc"):
        write(tmp_path, overwrite=True)
    assert contents(tmp_path) == {name: b"{}"}


def test_a_failure_while_writing_leaves_earlier_results_whole(tmp_path, monkeypatch):
    write(tmp_path)
    before = contents(tmp_path)
    write_file = local_folder.write_file

    def fail_on_the_second(driver, name, *arguments):
        if name == "itemsets":
            raise KeyboardInterrupt
        write_file(driver, name, *arguments)

    monkeypatch.setattr(local_folder, "write_file", fail_on_the_second)
    with pytest.raises(KeyboardInterrupt):
        write(tmp_path, min_confidence=1, overwrite=True)
    assert contents(tmp_path) == before


@pytest.fixture
def shop(tmp_path):
    with duckdb.connect(tmp_path / "shop.duckdb") as database:
        database.from_arrow(LINES).create("lines")
        database.execute("create table customers (id int)")
    return tmp_path / "shop.duckdb"


def query(path, sql):
    with duckdb.connect(path) as database:
        return database.execute(sql).fetchall()


def test_results_can_go_into_the_source_database(shop):
    write(shop, shop, table="lines")
    with pytest.raises(AssocError, match="`overwrite`"):
        write(shop, shop, table="lines")
    write(shop, shop, table="LINES", min_confidence=1, overwrite=True)
    tables = {name for (name,) in query(shop, "show tables")}
    assert tables == {"lines", "customers", *WRITTEN, "itemset_items", "summary"}
    assert query(shop, "select count(*) from rules") == [(1,)]
    assert query(shop, "select rule_count from summary") == [(1,)]


def test_the_users_own_tables_are_never_replaced(shop):
    query(shop, "create table Rules as select 7")
    with pytest.raises(AssocError, match="not from assoc"):
        write(shop, overwrite=True)
    assert query(shop, "from rules") == [(7,)]


@pytest.mark.parametrize("table", [None, "line"])
def test_a_wrong_table_lists_the_right_ones(shop, table):
    with pytest.raises(AssocError, match="its tables are: customers, lines"):
        write(None, shop, table=table)


def test_a_database_keeps_no_optional_table_of_an_earlier_run(shop):
    write(shop, layout="sas", null_rows="all")
    write(shop, overwrite=True)
    tables = {name for (name,) in query(shop, "show tables")}
    assert tables == {"lines", "customers", *WRITTEN, "itemset_items", "summary"}


@pytest.mark.parametrize(
    ("name", "message"), [("n" * 46, "at most 45 characters"), ("may_standard", "word standard")]
)
def test_a_name_that_would_collide_with_another_is_refused(shop, name, message):
    with pytest.raises(AssocError, match=message):
        write(shop, name=name)


@pytest.mark.parametrize("kind", ["csv", "parquet"])
def test_removed_rows_keep_their_order_when_threads_share_the_writing(tmp_path, kind):
    keys = list(range(400_000))
    source = pyarrow.table({"basket": keys, "item": ["a"] + [None] * (len(keys) - 1)})
    write(tmp_path, source, null_rows="all", format=kind, threads=4)
    written = duckdb.sql(f"select basket from '{tmp_path}/bad_data.{kind}'").to_arrow_table()
    assert written["basket"].to_pylist() == keys[1:]


def test_a_large_sas_table_stays_sorted_in_a_text_file(tmp_path):
    source = pyarrow.table({"items": [list(range(start, start + 16)) for start in (0, 20, 40)]})
    settings = {"min_count": 1, "max_size": 7, "max_antecedent_size": 1}
    settings |= {"min_lift": 99, "layout": "sas", "format": "csv", "threads": 4}
    mine(source, shape="list", out=tmp_path, **settings).close()
    with (tmp_path / "itemsets.csv").open() as file:
        sizes = [int(row["SET_SIZE"]) for row in csv.DictReader(file)]
    assert len(sizes) > 50_000
    assert sizes == sorted(sizes)
