"""The engines under test, each able to load rows and to hand them to the API."""

import itertools
from types import MappingProxyType

import duckdb
import psycopg
import pyarrow
from hypothesis import Phase

import assoc_orchestrator
from assoc_orchestrator.engines.connect import open_engine

_numbers = itertools.count()


class Engine:
    connection = None
    # How many inputs a property test tries.
    tries = MappingProxyType({"max_examples": 20})

    def mine(self, baskets, **settings):
        """Mine a list of baskets."""
        rows = [(key, item) for key, basket in enumerate(baskets) for item in basket]
        table = self.load(["basket", "item"], rows)
        return self.call("mine", table, basket="basket", item="item", **settings)

    def call(self, function, table, **settings):
        return getattr(assoc_orchestrator, function)(self.connection, table, **settings)

    def settle(self):
        """Drop the tables of collected results, which wait for the next call."""
        open_engine(self.connection, {}).close()

    def load(self, names, rows):
        """Put rows in a new table, and give its name."""
        columns = [pyarrow.array(column) for column in zip(*rows, strict=True)]
        table = f"input_{next(_numbers)}"
        self.create(table, pyarrow.table(columns, names=names))
        return table


class DuckDB(Engine):
    name = "duckdb"

    def __init__(self):
        self.connection = duckdb.connect()

    def create(self, table, data):
        self.connection.from_arrow(data).create(table)

    def tables(self):
        self.settle()
        return {row[0] for row in self.connection.execute("show tables").fetchall()}


class Postgres(Engine):
    name = "postgres"
    # DuckDB tries the full number, and a run takes several times as long here.
    tries = MappingProxyType({"max_examples": 6})

    def __init__(self, settings):
        self.settings = settings
        self.connection = psycopg.connect(**settings, autocommit=True)

    def create(self, table, data):
        types = {"int64": "bigint", "string": "text", "double": "float8", "bool": "boolean"}
        types |= {f"list<item: {arrow}>": f"{sql}[]" for arrow, sql in types.items()}
        columns = ", ".join(
            f"{psycopg.sql.Identifier(field.name).as_string()} {types[str(field.type)]}"
            for field in data.schema
        )
        self.connection.execute(f"create table {table} ({columns})")
        with self.connection.cursor().copy(f"copy {table} from stdin") as copy:
            for row in zip(*data.to_pydict().values(), strict=True):
                copy.write_row(row)

    def tables(self):
        self.settle()
        query = "select tablename from pg_tables where schemaname ~ 'public|pg_temp'"
        return {row[0] for row in self.connection.execute(query)}


class Spark(Engine):
    name = "spark"
    # A run takes a hundred times as long as on DuckDB, whatever its size, so only @example's.
    tries = MappingProxyType({"phases": [Phase.explicit]})

    def __init__(self, session):
        self.connection = session

    def create(self, table, data):
        self.connection.createDataFrame(data).write.saveAsTable(table)

    def tables(self):
        return {row.tableName for row in self.connection.sql("show tables").collect()}
