"""What only Spark has: DataFrames, its files, its settings, its jobs and its plans."""

import csv
import gc
import gzip
import json
import os
import re
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import fastavro
import pyarrow.parquet
import pytest

from assoc_orchestrator import AssocError, clean, mine, rules
from assoc_orchestrator.engines.spark import Spark
from assoc_orchestrator.runtime.driver import Driver
from assoc_orchestrator.runtime.templates import load_macros
from support import oracle, servers
from support.tables import assert_equals_oracle, baskets_of, itemsets_of

COLUMNS = {"basket": "basket", "item": "item"}
PARTITIONS = "spark.sql.shuffle.partitions"


def frame_of(session, baskets):
    rows = [{"basket": key, "item": item} for key, items in enumerate(baskets) for item in items]
    return session.createDataFrame(pyarrow.Table.from_pylist(rows))


@pytest.fixture
def session(spark):
    """The Spark session, in which the test must leave no tables or views."""
    gc.collect()
    before = spark.tables()
    yield spark.connection
    gc.collect()
    assert spark.tables() == before


@pytest.fixture
def default_settings(session):
    for name in servers.QUICK_SQL:
        session.conf.unset(name)
    yield
    for name, value in servers.QUICK_SQL.items():
        session.conf.set(name, value)


@pytest.fixture
def before_each_query(monkeypatch):
    """Call watch(name, select) before each query. The name is a work table's, or None."""

    def install(watch):
        def watching(method):
            def run(engine, sql):
                if match := re.match(r"create table \S+_[0-9a-f]{16}_\d+_(\w+) .*? as ", sql):
                    watch(match[1], sql[match.end() :])
                elif sql.lstrip().startswith(("select", "with")):
                    watch(None, sql)
                return method(engine, sql)

            return run

        monkeypatch.setattr(Spark, "execute", watching(Spark.execute))
        monkeypatch.setattr(Spark, "read", watching(Spark.read))

    return install


def test_a_cached_frame_on_default_settings(session, default_settings, before_each_query):
    partitions = {}
    before_each_query(lambda name, _: partitions.update({name: session.conf.get(PARTITIONS)}))
    baskets = baskets_of("abc*2 ab bc d")
    frame = frame_of(session, baskets).cache()
    with mine(frame, **COLUMNS, min_count=2) as result:
        assert_equals_oracle(result, baskets, 2, 5, 0.1)
        assert result.rules.to_arrow().num_rows == 12
        assert session.conf.get(PARTITIONS) == "200"
    assert frame.storageLevel.useMemory
    frame.unpersist()
    assert partitions["level_2"] == partitions["rules"] == "2"
    assert session.conf.get(PARTITIONS) == "200"


@pytest.mark.every_python
def test_the_users_settings_hold_and_are_restored(session, before_each_query):
    settings = {PARTITIONS: "3", "spark.sql.files.maxRecordsPerFile": "1000"}
    seen = []
    before_each_query(lambda *_: seen.append({name: session.conf.get(name) for name in settings}))
    before = session.conf.getAll
    frame = frame_of(session, baskets_of("a*2"))
    mine(frame, **COLUMNS, engine_setting=settings).close()
    assert len(seen) > 5
    assert all(values == settings for values in seen)
    assert session.conf.getAll == before

    with pytest.raises(AssocError, match=r"spark\.sql\.warehouse\.dir"):
        mine(frame, **COLUMNS, engine_setting=settings | {"spark.sql.warehouse.dir": "elsewhere"})
    assert session.conf.getAll == before


def test_results_do_not_depend_on_the_sessions_settings(session):
    settings = {
        "spark.sql.ansi.enabled": "false",
        "spark.sql.caseSensitive": "true",
        "spark.sql.groupByOrdinal": "false",
        "spark.sql.parser.escapedStringLiterals": "true",
        "spark.sql.parser.quotedRegexColumnNames": "true",
    }
    baskets = [["a", "b", "it's"], ["a", "b"], ["a"]]
    frame = frame_of(session, baskets)
    with ExitStack() as undo:
        for name, value in settings.items():
            session.conf.set(name, value)
            undo.callback(session.conf.unset, name)
        before = session.conf.getAll
        with mine(frame, **COLUMNS, min_count=1, exclude_item="it's", where="BASKET < 9") as result:
            assert_equals_oracle(result, baskets_of("ab*2 a"), 1, 5, 0.1)
            assert session.conf.getAll == before


def test_collation_changes_neither_items_nor_their_order(session):
    frame = session.sql(
        "select collate(b, 'UTF8_LCASE') as basket, collate(i, 'UNICODE_CI') as item"
        " from values ('x', 'a'), ('x', 'B'), ('X', 'A'), ('X', 'a') as lines (b, i)"
    )
    with mine(frame, **COLUMNS, min_count=1) as result:
        assert_equals_oracle(result, [["a", "B"], ["A", "a"]], 1, 5, 0.1)


@pytest.mark.every_python
def test_files_in_and_out(session, tmp_path):
    baskets = [["00123", "123"], ["00123", "123"], ['=a,"b"'], ['=a,"b"']]
    lines = [(key, item) for key, basket in enumerate(baskets) for item in basket]
    with (tmp_path / "lines.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("basket", "item"), *lines])
    frame_of(session, baskets).write.parquet(str(tmp_path / "lines"))
    out = tmp_path / "out"

    mine(session, str(tmp_path / "lines.csv"), **COLUMNS, out=out).close()
    itemsets = pyarrow.parquet.read_table(out / "itemsets.parquet").to_pylist()
    found = {tuple(row["items"]): row["basket_count"] for row in itemsets}
    assert found == oracle.itemsets(baskets, 2, 5)
    assert json.loads((out / "summary.json").read_text())["rule_count"] == 2

    (out / "notes.txt").write_text("mine")
    again = {**COLUMNS, "out": out, "format": "csv"}
    with pytest.raises(AssocError, match="already holds results"):
        mine(session, str(tmp_path / "lines"), **again)
    mine(session, str(tmp_path / "lines"), **again, overwrite=True).close()
    names = {path.name for path in out.iterdir() if path.suffix != ".crc"}
    tables = {"findings.csv", "items.csv", "itemsets.csv", "rules.csv", "size_classes.csv"}
    tables.add("too_rare.csv")
    assert names == {*tables, "summary.json", "notes.txt"}
    parts = [part.read_text().splitlines() for part in out.glob("itemsets.csv/part-*")]
    rows = [row for part in parts for row in csv.DictReader(part)]
    assert {tuple(json.loads(row["items"])): int(row["basket_count"]) for row in rows} == found


def test_a_basket_on_each_line_to_avro(session, tmp_path):
    file = tmp_path / "baskets.csv"
    file.write_bytes(b'\xef\xbb\xbfa, b,"c, ""d"""\r\n\r\nb,a,,\r\n,,\r\n "c, ""d""" \r\n007\r\n')
    baskets = [["a", "b", 'c, "d"'], ["a", "b"], ['c, "d"'], ["007"]]
    settings = {"shape": "rows", "min_count": 1, "max_size": 2, "format": "avro"}
    with mine(session, str(file), **settings, out=tmp_path / "out") as result:
        assert (result.summary["rows_read"], result.summary["rows_removed"]) == (5, 1)
    with (tmp_path / "out" / "itemsets.avro").open("rb") as avro:
        found = {tuple(row["items"]): row["basket_count"] for row in fastavro.reader(avro)}
    assert found == oracle.itemsets(baskets, 1, 2)

    with pytest.raises(AssocError, match="Avro files are written on this machine"):
        mine(session, str(file), **settings, out=(tmp_path / "other").as_uri())


@pytest.mark.parametrize(
    ("content", "settings", "message"),
    [
        ('1,"{""a"":1}"\n2,"{""b"":1}"\n', {"shape": "list"}, "has no header"),
        ("1,a\n1,b\n", {"shape": "table", "header": False}, "has no header"),
        ('a,"b\nc"\n', {"shape": "rows"}, "a quote that its line does not close"),
    ],
)
def test_other_files_without_a_header_are_refused(session, tmp_path, content, settings, message):
    (tmp_path / "lines.csv").write_text(content)
    with pytest.raises(AssocError, match=message):
        mine(session, str(tmp_path / "lines.csv"), **settings)


def test_files_are_compressed_and_keep_their_spaces(session, tmp_path):
    frame = frame_of(session, [[" a ", "b"]] * 2)
    settings = {**COLUMNS, "max_size": 2, "compression": "gzip", "layout": "sas"}
    mine(frame, **settings, format="csv", out=tmp_path / "csv").close()
    parts = [gzip.decompress(part.read_bytes()) for part in tmp_path.glob("csv/itemsets*/part-*")]
    rows = [row for part in parts for row in csv.DictReader(part.decode().splitlines())]
    assert {row["ITEM1"] for row in rows} == {"", " a ", "b"}
    made = {rule["rule_text"] for rule in rules(tmp_path / "csv").rules.rows()}
    assert made == {"{ a } => {b}", "{b} => { a }"}

    mine(frame, **settings, out=tmp_path / "parquet").close()
    files = map(pyarrow.parquet.read_metadata, tmp_path.glob("parquet/rules.parquet/part-*"))
    codecs = {file.row_group(0).column(0).compression for file in files if file.num_rows}
    assert codecs == {"GZIP"}


def test_files_of_others_are_not_overwritten(session, tmp_path):
    (tmp_path / "rules.parquet").write_text("mine")
    with pytest.raises(AssocError, match="is not from assoc"):
        mine(frame_of(session, ["ab"]), **COLUMNS, out=tmp_path, overwrite=True)
    assert [path.name for path in tmp_path.iterdir()] == ["rules.parquet"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"basket,item\n1,a\n1,b\n2,a\n2,a,b\n", "more cells than the header"),
        (b"basket,item\n1,caf\xe9\n", "not UTF-8"),
        (None, "does not exist"),
    ],
)
def test_a_file_that_spark_would_misread_is_refused(session, tmp_path, content, message):
    if content:
        (tmp_path / "lines.csv").write_bytes(content)
    with pytest.raises(AssocError, match=message):
        mine(session, str(tmp_path / "lines.csv"), **COLUMNS)


@pytest.mark.every_python
def test_ctrl_c_cancels_the_job_and_drops_the_work_tables(session, monkeypatch):
    context, ended, rescued = session.sparkContext, threading.Event(), threading.Event()

    def press_ctrl_c():
        while not context.statusTracker().getActiveJobsIds():
            time.sleep(0.05)
        os.kill(os.getpid(), signal.SIGINT)
        # Without this, a cancellation that does not work would hang the suite.
        if not ended.wait(30):
            rescued.set()
            context.cancelAllJobs()

    def endless_items(*_):
        threading.Thread(target=press_ctrl_c, daemon=True).start()
        return f"select max(xxhash64(id)) as hash from range({10**15})"

    monkeypatch.setattr(load_macros("spark"), "coded_items", endless_items)
    with pytest.raises(KeyboardInterrupt):
        mine(frame_of(session, ["ab"]), **COLUMNS, min_count=1)
    ended.set()
    assert not rescued.is_set()


def test_clean_removes_only_old_leftovers(session):
    assoc = load_macros("spark")
    old, young = (
        f"assoc_work_{assoc.new_token(time.time() - hours * 3600, 'abcdef01')}_lines"
        for hours in (100, 0)
    )
    session.sql("create schema littered")
    for name in (old, young, "assoc_work_notes"):
        session.sql(f"create table littered.{name} (n int) using parquet")
    found = clean(session, work_schema="littered")
    assert {row["table_name"]: row["removed"] for row in found} == {old: True, young: False}
    left = {row.tableName for row in session.sql("show tables in littered").collect()}
    assert left == {young, "assoc_work_notes"}


def test_runs_at_once_and_a_killed_one_leave_results_whole(session, before_each_query, monkeypatch):
    def run(name, baskets, **settings):
        # Runs on one session would take turns.
        frame = frame_of(session.newSession(), baskets_of(baskets))
        mine(frame, **COLUMNS, max_size=2, out_schema="crowded", name=name, **settings).close()

    def contents():
        names = [row.tableName for row in session.sql("show tables in crowded").collect()]
        return {name: sorted(session.table(f"crowded.{name}").collect()) for name in names}

    # Both runs have work tables of the same steps when they meet here.
    meeting = threading.Barrier(2, timeout=120)
    session.sql("create schema crowded")
    before_each_query(lambda name, _: name == "level_2" and meeting.wait())
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(run, ["one", "two"], ["ab*2", "cd*3"]))
    earlier = contents()
    assert len(earlier) == 12
    for name, rule, count in [("one", "{a} => {b}", 2), ("two", "{c} => {d}", 3)]:
        found = {row.rule_text: row.basket_count for row in earlier[f"{name}_rules"]}
        assert (len(found), found[rule]) == (2, count)

    # A killed process stops between two statements. Its lock ends with it, but its tables stay.
    meeting.abort()
    with monkeypatch.context() as killed:
        killed.setattr(Driver, "close", lambda driver: driver.engine.first_turn.close())
        with pytest.raises(threading.BrokenBarrierError):
            run("one", "xy*4", overwrite=True)
    leftovers = clean(session, work_schema="crowded", older_than_hours=0)
    assert any(row["table_name"].endswith("_level_1") for row in leftovers)
    assert contents() == earlier


def test_tables_that_others_drop_do_not_fail_the_listing_of_a_schema(session, monkeypatch):
    session.sql("create schema busy")
    send, vanished = session.sql, []

    def racing(sql):
        if sql.startswith("show table extended") and vanished:
            send(f"describe table busy.{vanished.pop()}")
        return send(sql)

    monkeypatch.setattr(session, "sql", racing)
    vanished += ["one", "two"]
    assert clean(session, work_schema="busy") == []
    assert vanished == []
    vanished += ["broken", "broken"]
    with pytest.raises(AssocError, match="`broken` cannot be found"):
        clean(session, work_schema="busy")


def funnels(plan):
    """The operators of a plan that hand all their rows to one task, or to the driver."""
    lines = plan.splitlines()
    reduced = r"Aggregate\(keys?=\[\], functions=\[(partial|merge)_|LocalLimit"
    return [
        below
        for line, below in zip(lines, [*lines[1:], ""], strict=True)
        if re.search(r"Exchange SinglePartition|BroadcastExchange|Coalesce 1\b", line)
        and not re.search(reduced, below)
    ]


@pytest.mark.parametrize("dense", [True, False])
def test_no_plan_funnels_rows(session, before_each_query, monkeypatch, dense):
    plans = []

    def explain(name, select):
        plans.append((name, session.sql(f"explain {select}").first()[0]))

    before_each_query(explain)
    monkeypatch.setattr(load_macros("spark"), "is_dense", lambda *_: dense)
    monkeypatch.setattr(load_macros("spark"), "worth_storing", lambda *_: dense)
    monkeypatch.setattr(load_macros("spark"), "partners_fit", lambda *_: False)
    monkeypatch.setattr(load_macros("spark"), "lane_count", lambda *_: 3)
    # Spark plans as for tables that are too large to broadcast.
    large = {"spark.sql.autoBroadcastJoinThreshold": -1, PARTITIONS: 2}
    baskets = baskets_of("abcd*2 abc abd cd")
    with mine(frame_of(session, baskets), **COLUMNS, min_count=2, engine_setting=large) as result:
        assert itemsets_of(result) == oracle.itemsets(baskets, 2, 5)

    assert all("Physical Plan" in plan for _, plan in plans)
    assert {"lines", "baskets", "bitmaps_2", "level_4", "rules"} <= {name for name, _ in plans}
    # Numbering the items or the findings takes one task, but it has only a row for each.
    numbered = ["items", *["item_masks"] * dense, "findings"]
    assert [name for name, plan in plans if funnels(plan)] == numbered
