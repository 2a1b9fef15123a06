"""A connection that the user lends us is left as found, and threads can share a result."""

import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

import duckdb
import pyarrow
import pytest

import assoc_orchestrator
from assoc_orchestrator import AssocError, mine
from support.tables import itemsets_of

COLUMNS = {"basket": "b", "item": "i"}
SETTINGS = "select name, value, scope from duckdb_settings() order by name asc"
WORK_TABLES = "select table_name from duckdb_tables() where temporary"


@pytest.fixture
def connection():
    connection = duckdb.connect()
    connection.execute(
        "create table l as"
        " from (values (1, 'x'), (1, 'y'), (2, 'x'), (2, 'y'), (3, 'x')) as lines (b, i)"
    )
    return connection


def ask(connection, sql):
    return connection.execute(sql).fetchall()


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ({"where": "prise > 0"}, "prise"),
        ({"where": "no_such_function(b)"}, "no_such_function"),
        ({"where": "b = 'x'"}, "`where` cannot be evaluated"),
        ({"where": "cast(i as int) = 1"}, "`where` cannot be evaluated"),
        ({"out_schema": "absent"}, "absent"),
    ],
)
def test_a_mistake_spares_the_transaction(connection, mistake, message):
    before = ask(connection, SETTINGS)
    connection.execute("begin; insert into l values (4, 'z')")
    with pytest.raises(AssocError, match=message):
        mine(connection, "l", **COLUMNS, **mistake)
    connection.execute("commit")
    assert ask(connection, "select count(*) from l") == [(6,)]
    assert ask(connection, SETTINGS) == before
    assert ask(connection, WORK_TABLES) == []


@pytest.mark.parametrize("where", ["i < 'a' and i::int = 7", "b in (select 4)"])
def test_a_sound_condition_passes_in_a_transaction(connection, where):
    connection.execute("begin; insert into l values (4, '7')")
    result = mine(connection, "l", **COLUMNS, min_count=1, where=where)
    assert itemsets_of(result) == {("7",): 1}


def test_damaged_rules_spare_the_transaction(connection, tmp_path):
    (tmp_path / "r.duckdb").write_text("no database")
    connection.execute("begin; insert into l values (4, 'z')")
    with pytest.raises(AssocError, match="not a valid DuckDB database"):
        assoc_orchestrator.score(connection, "l", rules=tmp_path / "r.duckdb")
    connection.execute("commit")
    assert ask(connection, "select count(*) from l") == [(6,)]


def test_temporary_tables_and_registered_frames_are_sources(connection):
    connection.execute("create temporary table passing as from l")
    connection.register("frame", connection.sql("from l").to_arrow_table())
    for table in ("passing", "frame"):
        found = itemsets_of(mine(connection, table, **COLUMNS))
        assert found == {("x",): 3, ("y",): 2, ("x", "y"): 2}


def test_a_database_file_as_output_spares_the_transaction(connection, tmp_path):
    connection.execute("begin; insert into l values (4, 'z')")
    with pytest.raises(AssocError, match="commit first"):
        mine(connection, "l", **COLUMNS, out=tmp_path / "r.duckdb")
    connection.execute("commit")
    assert ask(connection, "select count(*) from l") == [(6,)]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("place", ["r.duckdb", "folder"])
@pytest.mark.parametrize(("ending", "count"), [("commit", 6), ("rollback", 5)])
def test_uncommitted_rows_are_read_and_stay_the_users(connection, tmp_path, place, ending, count):
    mine(connection, "l", **COLUMNS, out=tmp_path / place).close()
    connection.execute("begin; insert into l values (4, 'z')")
    with mine(connection, "l", **COLUMNS, min_count=1, out=tmp_path / "new") as result:
        assert itemsets_of(result)[("z",)] == 1
    with assoc_orchestrator.score(connection, "l", rules=tmp_path / place) as scores:
        assert len(scores.rules) == 2
    connection.execute(ending)
    assert ask(connection, "select count(*) from l") == [(count,)]


def test_a_transaction_that_duckdb_aborts_is_reported_and_stays_aborted(connection):
    connection.execute("set default_order = 'desc'; create view v as select b, i::int as i from l")
    before = ask(connection, SETTINGS)
    connection.execute("begin")
    with pytest.raises(AssocError, match="aborted your transaction"):
        mine(connection, "v", **COLUMNS)
    with pytest.raises(duckdb.TransactionException):
        connection.execute("insert into l values (4, 'z')")
    connection.execute("rollback")
    assert ask(connection, SETTINGS) == before


@pytest.mark.parametrize("is_closed", [True, False])
def test_the_end_of_a_result_spares_a_pending_result(connection, is_closed):
    result = mine(connection, "l", **COLUMNS)
    pending = connection.execute("select count(*) from l")
    if is_closed:
        result.close()
    del result
    gc.collect()
    assert pending.fetchall() == [(5,)]
    mine(connection, "l", **COLUMNS).close()
    assert ask(connection, WORK_TABLES) == []


def test_a_collected_result_does_not_keep_the_connection_open():
    connection = duckdb.connect()
    connection.execute("create table l as select 1 as b, 'x' as i")
    mine(connection, "l", **COLUMNS).recommend(["x"])
    reference = weakref.ref(connection)
    del connection
    gc.collect()
    assert reference() is None


def everything(*settings):
    """The tables of several analyses, on a connection with these settings."""
    connection = duckdb.connect()
    connection.execute(
        "create table l as select n // 3 as b, ['tea', 'Tea', 'jam', 'é', 'e'][1 + n * n % 7 % 5]"
        " as i, n // 12 as customer, to_timestamp(n // 3 * 40000) as paid, n % 2 as shop"
        " from range(90) as numbers (n)"
    )
    for setting in settings:
        connection.execute(setting)
    before = ask(connection, SETTINGS)
    result = mine(connection, "l", **COLUMNS, min_count=1, measures="all")
    segments = mine(connection, "l", **COLUMNS, by="shop", holdout=0.3)
    found = assoc_orchestrator.sequences(
        connection, "l", customer="customer", time="paid", item="i", max_size=2
    )
    # As an item, a moment is written in the session's time zone, and explanations name items.
    odd = assoc_orchestrator.outliers(connection, "l", columns=["b", "i", "customer", "shop"])
    unordered = [result.rules, result.itemsets, result.also_bought(rank_by="lift"), segments.rules]
    tables = [
        sorted(map(repr, table)) for table in (*unordered, found.sequence_rules, odd.outliers)
    ]
    tables += [result.top_rules().to_arrow().to_pylist(), result.recommend(["tea"]).rows()]
    assert all(tables)
    assert ask(connection, SETTINGS) == before
    return tables


@pytest.mark.parametrize("scope", ["session", "global"])
def test_results_do_not_depend_on_settings_and_these_are_restored(scope):
    settings = [
        "default_order = 'desc'",
        "default_null_order = 'nulls_first'",
        "default_collation = 'nocase.noaccent'",
        "integer_division = true",
        "ieee_floating_point_ops = false",
        "preserve_identifier_case = 'uppercase'",
        "preserve_insertion_order = false",
        "disable_timestamptz_casts = true",
        "TimeZone = 'Asia/Tokyo'",
    ]
    assert everything(*(f"set {scope} {setting}" for setting in settings)) == everything()


def test_descending_order_is_refused_where_it_cannot_be_pinned():
    lines = pyarrow.table({"b": [1, 1], "i": ["x", "y"]})
    with pytest.raises(AssocError, match="take default_order out"):
        mine(lines, **COLUMNS, engine_setting={"default_order": "desc"})


def shared_by_threads(result):
    """Each of the items a0 to a3 is bought only with the b of its number."""

    def work(number):
        digit = number % 4
        assert [row["item"] for row in result.recommend([f"a{digit}"])] == [f"b{digit}"]
        assert result.top_rules(digit + 1).to_arrow().num_rows == digit + 1
        assert len(result.itemsets) == len(result.itemsets.to_pandas()) == 12
        if number % 10 == 0:
            assert len(result.evidence(rule_id)) == 2
            assert "{a0}" in repr(result)
            assert result.report().html == html

    rule_id, html = result.rules.rows()[0]["rule_id"], result.report().html
    with result, ThreadPoolExecutor(6) as pool:
        list(pool.map(work, range(30)))


PAIRS = [[f"a{number % 4}", f"b{number % 4}"] for number in range(8)]


def test_threads_share_a_result_on_a_connection(engine):
    shared_by_threads(engine.mine(PAIRS, min_count=1))


def test_threads_share_a_result_of_a_frame():
    lines = [{"b": key, "i": item} for key, items in enumerate(PAIRS) for item in items]
    shared_by_threads(mine(pyarrow.Table.from_pylist(lines), **COLUMNS, min_count=1))
