"""What every engine owes its users beyond the counts. A Spark run is slow, so tests cover much."""

import os
import random

import duckdb
import pytest

from assoc_orchestrator import AssocError, clean, rules
from support.tables import baskets_of

# English collation orders these otherwise than their bytes do.
ITEMS = ["apple", "Apple", "Zest", "_x", "éclair", "хлеб", "牛乳", "a b", "it's \\ 100%"]
_random = random.Random(4)
BASKETS = [_random.sample(ITEMS, _random.randint(1, 5)) for _ in range(60)]
SETTINGS = {"min_count": 3, "max_size": 3, "min_confidence": 0.3}
TABLES = ["itemsets", "rules", "itemset_items"]


def in_order(rows):
    return sorted(rows, key=repr)


def rows_of(connection, sql):
    """A query's rows, read without the product."""
    if not hasattr(connection, "execute"):
        return [tuple(row) for row in connection.sql(sql).collect()]
    cursor = connection.execute(sql)
    return cursor.fetchall() if cursor.description else []


def values_of(table):
    return in_order(tuple(row.values()) for row in table.rows())


def assert_same_frames(table, expected):
    arrow, polars, pandas = table.to_arrow(), table.to_polars(), table.to_pandas()
    assert in_order(arrow.to_pylist()) == in_order(expected.rows())
    assert polars.schema == expected.to_polars().schema
    assert dict(pandas.dtypes) == dict(expected.to_pandas().dtypes)
    assert len(pandas) == len(polars) == len(arrow)


@pytest.fixture
def schema(engine):
    name = f"mining_{os.urandom(4).hex()}"
    rows_of(engine.connection, f"create schema {name}")
    yield name
    rows_of(engine.connection, f"drop schema {name} cascade")


def test_tables_frames_and_a_database_file_equal_those_of_duckdb(engine, duck, tmp_path):
    out = tmp_path / "results.duckdb"
    with (
        duck.mine(BASKETS, **SETTINGS) as expected,
        engine.mine(BASKETS, **SETTINGS, out=out) as result,
        duckdb.connect(out) as file,
    ):
        for name in TABLES:
            table = getattr(expected, name)
            assert in_order(getattr(result, name).rows()) == in_order(table.rows()) != []
            assert in_order(rows_of(file, f"from {name}")) == values_of(table)
        places = {"source": None, "output": None}
        assert dict(result.summary) | places == dict(expected.summary) | places
        assert rows_of(file, "select rule_count from summary") == [(len(expected.rules),)]
        assert_same_frames(result.rules, expected.rules)


def test_empty_frames_keep_their_types(engine, duck):
    with duck.mine([[1, 2]], min_count=1) as full, engine.mine([[1], [2]], min_count=2) as empty:
        assert empty.rules.to_arrow().num_rows == 0
        assert empty.rules.to_polars().schema == full.rules.to_polars().schema
        kinds, full_kinds = (
            {name: dtype.kind for name, dtype in result.rules.to_pandas().dtypes.items()}
            for result in (empty, full)
        )
        assert kinds == full_kinds


def test_results_in_a_schema_are_replaced_only_on_request(engine, schema):
    def counts():
        query = f"select basket_count from {schema}.itemsets order by 1"
        return [count for (count,) in rows_of(engine.connection, query)]

    engine.mine(baskets_of("a*2"), min_count=1, out_schema=schema).close()
    with pytest.raises(AssocError, match="already holds results; give `overwrite`"):
        engine.mine(baskets_of("a*3"), min_count=1, out_schema=schema)
    assert counts() == [2]

    with engine.mine(baskets_of("ab*3 a"), min_count=1, out_schema=schema, overwrite=True) as new:
        for name in [*TABLES, "summary"]:
            stored = rows_of(engine.connection, f"select * from {schema}.{name}")
            assert in_order(stored) == values_of(getattr(new, name))
    assert counts() == [3, 3, 4]
    assert clean(engine.connection, work_schema=schema) == []


def test_a_users_table_and_a_missing_schema_are_refused_before_any_mining(engine, schema):
    rows_of(engine.connection, f"create table {schema}.rules as select 7 as mine")
    settings = {"basket": "b", "item": "i", "overwrite": True}
    with pytest.raises(AssocError, match="has a table rules that is not from assoc"):
        engine.call("mine", "never_read", out_schema=schema, **settings)
    assert rows_of(engine.connection, f"select * from {schema}.rules") == [(7,)]
    with pytest.raises(AssocError, match="no_such_schema"):
        engine.call("mine", "never_read", out_schema="no_such_schema", **settings)


def test_overwriting_drops_the_optional_tables_of_the_earlier_run(engine, schema):
    longest = "n" * 45
    place = {"out_schema": schema, "name": longest, "overwrite": True, "min_count": 1}
    engine.mine(baskets_of("xy*2"), layout="sas", null_rows="all", **place).close()
    assert rows_of(engine.connection, f"select * from {schema}.{longest}_bad_data") == []
    with (
        engine.mine(baskets_of("ab*3 a"), **place) as new,
        rules(engine.connection, schema, stored_name=longest) as again,
    ):
        assert values_of(again.rules) == values_of(new.rules) != []

    # The name is free again, and a table that the user then gives it is not ours to drop.
    rows_of(engine.connection, f"create table {schema}.{longest}_bad_data as select 7 as mine")
    engine.mine(baskets_of("ab"), **place).close()
    assert rows_of(engine.connection, f"select * from {schema}.{longest}_bad_data") == [(7,)]
