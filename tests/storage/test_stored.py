"""Results come back from every format with the values and types that they had."""

import csv
import json
import shutil
from contextlib import closing

import fastavro
import pyarrow.parquet
import pytest

from assoc_orchestrator import AssocError
from assoc_orchestrator.engines.embedded import DuckDB
from assoc_orchestrator.runtime.driver import Driver, Watcher
from assoc_orchestrator.storage.opening import open_output
from assoc_orchestrator.storage.stored import stored_tables

TABLES = {
    "summary": "(select 1 as format_version, ['a'] as basket, 0.1::double as share, null::text n)",
    "standard_itemsets": """(
        select * from (values (['00123', 'a,"b"', 'é'], [1.50, 12345678901234567.89], 1 / 3),
            ([], [null], null), (null, null, 'inf')) as t (items, prices, support)
    )""",
    "bad_data": """(
        select cell as "=cmd", cell as "order id", -1 as order_id, date '2024-01-02' as "1st",
            [date '2024-01-02'] as days, timestamp '2024-01-02 03:04:05.678' as "É",
            map {'a, b': 2.0} as counts, {'Kind': 'x'} as nested, '-A'::enum ('-A', 'b') as grade,
            '6ba7b810-9dad-11d1-80b4-00c04fd430c8'::uuid as id, 'a\\xFF'::blob as bytes
        from unnest(['=1+1', '''=1', '''a', '-', '', null, e'a\\n\\t"b"', ' 007 ']) as t (cell)
    )""",
    "itemsets": "(select 1 as NUMBER, ['a'] as ITEM1 where false)",
}
FORMS = [
    *(("parquet", compression) for compression in ("gzip", "deflate", "snappy", "none")),
    *(("avro", compression) for compression in ("deflate", "snappy", "none")),
    *((kind, compression) for kind in ("csv", "tsv") for compression in ("gzip", "none")),
]


@pytest.fixture
def engine():
    with closing(DuckDB()) as engine:
        yield engine


def write(engine, out, tables=TABLES, **options):
    output = open_output(engine, list(tables), {"out": out, **options})
    driver = Driver(engine, Watcher())
    output.check(driver)
    output.write(driver, tables)


def contents(engine, tables):
    found = {name: engine.connection.sql(f"from {table} as t") for name, table in tables.items()}
    return {
        name: (table.columns, list(map(str, table.types)), sorted(table.fetchall(), key=repr))
        for name, table in found.items()
    }


@pytest.mark.parametrize(("kind", "compression"), FORMS)
def test_folder_round_trip(engine, tmp_path, kind, compression):
    folder = tmp_path / "items=[1]"
    write(engine, folder, format=kind, compression=compression)
    stored = stored_tables(engine, folder, None)
    shutil.rmtree(folder)
    assert contents(engine, stored) == contents(engine, TABLES)


@pytest.mark.parametrize("place", ["results", "results.duckdb"])
def test_named_results_coexist(engine, tmp_path, place):
    runs = {
        name: {**TABLES, "itemsets": f"(select {number} as n)"}
        for number, name in enumerate([None, "May", "May_north"])
    }
    for name, tables in runs.items():
        write(engine, tmp_path / place, tables, name=name)
    for name, tables in runs.items():
        stored = stored_tables(engine, tmp_path / place, name)
        assert contents(engine, stored) == contents(engine, tables)
    with pytest.raises(AssocError, match=r"(?i)no results named june; leave out .*_name` may"):
        stored_tables(engine, tmp_path / place, "june")


def test_part_files_with_sparks_types(engine, tmp_path):
    (tmp_path / "itemsets.csv").mkdir()
    for name, text in {"part-0.csv": 'items\n"[1,2]"\n', "part-1.csv": "items\n[3]\n"}.items():
        (tmp_path / "itemsets.csv" / name).write_text(text)
    (tmp_path / "itemsets.csv" / "_SUCCESS").touch()
    types = {"itemsets": {"items": "array<bigint>"}, "summary": {"format_version": "int"}}
    summary = {"files": ["itemsets.csv"], "type_dialect": "spark", "column_types": types}
    (tmp_path / "summary.json").write_text(json.dumps({"format_version": 1, **summary}))
    found = contents(engine, stored_tables(engine, tmp_path, None))
    assert found["itemsets"] == (["items"], ["BIGINT[]"], [([1, 2],), ([3],)])


@pytest.mark.parametrize("place", ["results", "results.duckdb"])
def test_absent_or_newer_results_are_refused(engine, tmp_path, place):
    with pytest.raises(AssocError, match="holds no results"):
        stored_tables(engine, tmp_path / place, None)
    write(engine, tmp_path / place, {"summary": "(select 3 as format_version)"})
    with pytest.raises(AssocError, match="version 3, which is newer"):
        stored_tables(engine, tmp_path / place, None)


def test_other_programs_read_the_files(engine, tmp_path):
    write(engine, tmp_path, format="avro", compression="deflate", name="a")
    with (tmp_path / "a_standard_itemsets.avro").open("rb") as file:
        reader = fastavro.reader(file)
        assert (reader.codec, next(reader)["items"]) == ("deflate", ["00123", 'a,"b"', "é"])
    write(engine, tmp_path, compression="deflate")
    metadata = pyarrow.parquet.read_metadata(tmp_path / "bad_data.parquet")
    assert metadata.row_group(0).column(0).compression == "GZIP"


def test_no_text_cell_is_a_formula(engine, tmp_path):
    write(engine, tmp_path, format="csv")
    with (tmp_path / "bad_data.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    assert {"'=1+1", "''=1", "'a", "'-"} < {row["'=cmd"] for row in rows}
    assert (rows[0]["grade"], rows[0]["order_id"]) == ("'-A", "-1")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"format": "avro", "compression": "gzip"}, "`compression` for avro"),
        ({"format": "csv", "compression": "snappy"}, "`compression` for csv"),
        ({"compression": "zip"}, "`compression` for parquet"),
        ({"out": "a.duckdb", "compression": "gzip"}, "`compression` is for"),
        ({"name": "1st"}, "`name` must"),
        ({"name": "a/b"}, "`name` must"),
        ({"out": None, "name": "a"}, "`name` is for"),
    ],
)
def test_bad_options_are_refused_before_mining(engine, tmp_path, options, message):
    with pytest.raises(AssocError, match=message):
        open_output(engine, ["rules"], {"out": tmp_path, **options})
