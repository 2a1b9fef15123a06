"""PostgreSQL through a connection that the user lends us."""

import gc
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import psycopg2.extras
import pytest

from assoc_orchestrator import AssocError, mine, profile
from support.tables import itemsets_of

COLUMNS = {"basket": "basket", "item": "item", "min_count": 1}
ROWS = [(1, "a"), (1, "b"), (2, "a")]
ITEMSETS = {("a",): 2, ("b",): 1, ("a", "b"): 1}
DRIVERS = {
    "psycopg3": lambda settings: psycopg.connect(**settings, row_factory=psycopg.rows.dict_row),
    "psycopg2": lambda settings: psycopg2.connect(
        **settings, cursor_factory=psycopg2.extras.RealDictCursor
    ),
}


@pytest.fixture(params=DRIVERS)
def connection(postgres, request):
    with closing(DRIVERS[request.param](postgres.settings)) as connection:
        yield connection


@pytest.fixture
def table(postgres):
    return postgres.load(["basket", "item"], ROWS)


@pytest.fixture
def schema(postgres):
    name = f"mining_{os.urandom(4).hex()}"
    postgres.connection.execute(f"create schema {name}")
    return name


def ask(connection, sql):
    with connection.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchall() if cursor.description else None


def count(postgres, relation):
    return postgres.connection.execute(f"select count(*) from {relation}").fetchone()[0]


@pytest.mark.parametrize("autocommit", [True, False])
def test_a_session_is_left_as_it_was(postgres, connection, table, schema, autocommit):
    connection.autocommit = autocommit
    settings = "select name, setting from pg_settings order by name"
    ask(connection, "set work_mem = '5MB'")
    before, tables = ask(connection, settings), postgres.tables()
    connection.commit()

    with pytest.raises(AssocError, match='relation "absent" does not exist'):
        mine(connection, "absent", **COLUMNS)
    with pytest.raises(AssocError, match="no column named"):
        mine(connection, table, basket="basket", item="absent")
    options = {"out_schema": schema, "engine_setting": {"work_mem": "9MB"}}
    with mine(connection, table, **COLUMNS, **options) as result:
        assert itemsets_of(result) == ITEMSETS
        assert result.itemsets.to_arrow().num_rows == 3

    assert connection.info.transaction_status == 0
    assert count(postgres, f"{schema}.itemsets") == 3
    assert ask(connection, settings) == before
    assert postgres.tables() == tables


def test_an_open_transaction_is_neither_committed_nor_lost(postgres, connection, table, schema):
    ask(connection, f"insert into {table} values (3, 'c')")
    with pytest.raises(AssocError, match="does not exist"):
        mine(connection, "absent", **COLUMNS)
    with mine(connection, table, **COLUMNS, out_schema=schema) as result:
        assert itemsets_of(result) == ITEMSETS | {("c",): 1}
    assert count(postgres, table) == 3
    connection.commit()
    assert count(postgres, table) == count(postgres, f"{schema}.itemsets") == 4


@pytest.mark.parametrize("scope", ["session", "local"])
def test_results_do_not_depend_on_settings(connection, scope):
    def found():
        rules = []
        for table in ("days", "thirds"):
            with mine(connection, table, **COLUMNS) as result:
                rules += sorted(result.rules.rows(), key=repr)
                rules += sorted(result.rules.to_arrow().to_pylist(), key=repr)
        return rules

    lines = "(values (1, 1), (1, 2), (2, 1), (3, 1)) as lines (basket, n)"
    for table, item in {"days": "date '2024-02-01' + n", "thirds": "n / 3::float8"}.items():
        ask(connection, f"create temp table {table} as select basket, {item} as item from {lines}")
    expected = found()
    connection.commit()
    settings = "select name, setting from pg_settings order by name"
    at_first = ask(connection, settings)
    for setting in ("extra_float_digits = -10", "DateStyle = 'German'", "search_path = ''"):
        ask(connection, f"set {scope} {setting}")
    before = ask(connection, settings)
    assert found() == expected
    assert ask(connection, settings) == before
    connection.commit()
    assert ask(connection, settings) == (at_first if scope == "local" else before)


def test_a_collected_result_sends_nothing_until_the_next_call(postgres, connection, table):
    last = f"select query from pg_stat_activity where pid = {connection.info.backend_pid}"
    tables = "select relname from pg_class where relnamespace = pg_my_temp_schema()"
    result = mine(connection, table, **COLUMNS)
    ask(connection, "select 7")
    del result
    gc.collect()
    assert postgres.connection.execute(last).fetchall() == [("select 7",)]
    mine(connection, table, **COLUMNS).close()
    assert not ask(connection, tables)


TYPED_ITEMS = {
    "uuid": [f"{digit * 8}-0000-0000-0000-000000000000" for digit in "1a"],
    "date": ["1999-12-31", "2024-02-29"],
    "numeric(6, 2)": ["9.50", "10"],
    "boolean": ["false", "true"],
    "row_colour": ["Red", "blue"],
    "map_label": ["Red", "blue"],
}


@pytest.mark.parametrize("kind", TYPED_ITEMS)
def test_items_of_other_types_give_the_tables_of_duckdb(connection, duck, schema, kind):
    low, high = TYPED_ITEMS[kind]
    lines = f"(values (1, '{high}'), (1, '{low}'), (2, '{low}')) as lines (basket, item)"
    create = f"table typed as select basket, cast(item as {kind}) as item from {lines}"
    ask(connection, f"set search_path = {schema}")
    ask(connection, "create type row_colour as enum ('blue', 'Red'); create domain map_label text")
    ask(connection, f"create {create}")
    duck.connection.execute(
        "create type if not exists row_colour as enum ('blue', 'Red');"
        f" create type if not exists map_label as text; create or replace {create}"
    )

    with (
        mine(connection, "typed", **COLUMNS) as result,
        duck.call("mine", "typed", **COLUMNS) as expected,
    ):
        assert sorted(result.rules.rows(), key=repr) == sorted(expected.rules.rows(), key=repr)
        arrow, expected_arrow = (each.rules.to_arrow() for each in (result, expected))
        assert arrow.sort_by("rule_id") == expected_arrow.sort_by("rule_id")
        assert arrow.num_rows == 2
    with profile(connection, "typed", basket="basket", item="item") as described:
        assert described.summary["commonest_items"] == [low, high]


def test_runs_at_once_in_one_schema_leave_one_whole_result(postgres, schema):
    def run(baskets):
        with psycopg.connect(**postgres.settings) as connection:
            mine(connection, sources[baskets], **COLUMNS, out_schema=schema, overwrite=True).close()

    sources = {
        baskets: postgres.load(["basket", "item"], [(n, i) for n in range(baskets) for i in "ab"])
        for baskets in (2, 3, 4, 5)
    }
    with ThreadPoolExecutor(len(sources)) as pool:
        list(pool.map(run, sources))
    totals = " union ".join(
        f"select total_basket_count from {schema}.{name}"
        for name in ("rules", "itemsets", "summary")
    )
    assert count(postgres, f"({totals}) as totals") == 1
    assert count(postgres, f"pg_tables where schemaname = '{schema}'") == 6


def test_a_view_on_earlier_results_is_never_dropped(postgres, table, schema):
    postgres.call("mine", table, **COLUMNS, out_schema=schema).close()
    postgres.connection.execute(f"create view {schema}.mine as select * from {schema}.itemsets")
    with pytest.raises(AssocError, match="drop the views on the earlier results"):
        postgres.call("mine", table, **COLUMNS, max_size=1, out_schema=schema, overwrite=True)
    assert count(postgres, f"{schema}.mine") == count(postgres, f"{schema}.itemsets") == 3
    assert count(postgres, f"pg_tables where schemaname = '{schema}'") == 6
