"""The engines under test, each able to load rows and to hand them to the API."""

import itertools
import json
import re
from types import MappingProxyType

import duckdb
import psycopg
import pyarrow
import trino
from hypothesis import Phase

import assoc_orchestrator
from assoc_orchestrator.engines.connect import open_engine
from assoc_orchestrator.runtime.templates import load_macros
from support.project import LACKS_DBT

_numbers = itertools.count()


def rows_as_json(data):
    """An array of arrays. The numbers that JSON lacks are text."""
    rows = json.dumps(list(zip(*data.to_pydict().values(), strict=True)))
    return re.sub(r"(?<=[ \[])(NaN|-?Infinity)(?=[,\]])", r'"\1"', rows)


class Engine:
    connection = None
    # What every call needs besides the connection.
    options = MappingProxyType({})
    # How many inputs a property test tries.
    # The SQL is the same under every Python, so the run under the second one tries fewer.
    tries = MappingProxyType({"max_examples": 5 if LACKS_DBT else 20})

    def mine(self, baskets, **settings):
        """Mine a list of baskets."""
        rows = [(key, item) for key, basket in enumerate(baskets) for item in basket]
        table = self.load(["basket", "item"], rows)
        return self.call("mine", table, basket="basket", item="item", **settings)

    def call(self, function, table, **settings):
        return getattr(assoc_orchestrator, function)(
            self.connection, table, **self.options | settings
        )

    def stored(self, name):
        """A column's name as the engine keeps it."""
        return name

    def settle(self):
        """Drop the tables of collected results, which wait for the next call."""
        self.opened().close()

    def opened(self):
        return open_engine(self.connection, self.options)

    def load(self, names, rows):
        """Put rows in a new table, and give its name."""
        columns = [pyarrow.array(column) for column in zip(*rows, strict=True)]
        table = f"input_{next(_numbers)}"
        self.create(table, pyarrow.table(columns, names=names))
        return table


class DuckDB(Engine):
    name = "duckdb"

    def __init__(self):
        # Plans for several threads are larger, and on a few rows planning is all of the time.
        self.connection = duckdb.connect(config={"threads": 1})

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


class Trino(Engine):
    name = "trino"
    tries = Spark.tries
    options = MappingProxyType({"work_schema": "default"})

    def __init__(self, settings):
        self.settings = settings
        self.connection = trino.dbapi.connect(**settings, schema="default")

    def stored(self, name):
        return name.lower()

    def query(self, sql):
        return self.connection.cursor().execute(sql).fetchall()

    def create(self, table, data):
        types = {"int64": "bigint", "string": "varchar", "double": "double", "bool": "boolean"}
        types |= {f"list<item: {arrow}>": f"array({sql})" for arrow, sql in types.items()}
        quote = load_macros("trino").quote_name
        columns = ", ".join(
            f"cast(json_extract(line, '$[{place}]') as {types[str(field.type)]})"
            f" as {quote(field.name)}"
            for place, field in enumerate(data.schema)
        )
        # One constant is planned far more quickly than a list of values.
        text = rows_as_json(data).replace("'", "''")
        self.query(
            f"create table {table} as select {columns}"
            f" from unnest(cast(json '{text}' as array(json))) as lines (line)"
        )

    def tables(self, schema="default"):
        return {name for (name,) in self.query(f"show tables in {schema}")}


class Snowflake(Engine):
    """Snowflake's driver and SQL, on a stand-in."""

    name = "snowflake"
    tries = Spark.tries
    options = MappingProxyType({"work_schema": "s", "dialect": "snowflake"})

    def __init__(self, settings, statements):
        import snowflake.connector

        self.statements = statements
        self.settings = settings
        self.connection = snowflake.connector.connect(**settings, schema="S")

    def stored(self, name):
        return name.upper() if name.isidentifier() and name.islower() else name

    def query(self, sql):
        return self.connection.cursor().execute(sql).fetchall()

    def create(self, table, data):
        types = {"int64": "bigint", "string": "varchar", "double": "double", "bool": "boolean"}
        assoc = load_macros("snowflake")
        columns = ", ".join(
            f"cast(value[{place}] as {types.get(str(field.type), 'array')})"
            f" as {assoc.quote_name(self.stored(field.name))}"
            for place, field in enumerate(data.schema)
        )
        rows = f"parse_json({assoc.quote_text(rows_as_json(data))})"
        self.query(f"create table {table} as select {columns} from table(flatten(input => {rows}))")

    def tables(self, schema="s"):
        return {row[1].lower() for row in self.query(f"show objects in schema {schema}")}


class BigQuery(Engine):
    """BigQuery's SQL, on a stand-in."""

    name = "bigquery"
    tries = Spark.tries
    options = MappingProxyType({"work_schema": "s", "dialect": "bigquery"})

    def __init__(self):
        from support import zetasql_connection

        self.connection = zetasql_connection.Connection()

    def load(self, names, rows):
        return f"s.{super().load(names, rows)}"

    def create(self, table, data):
        from support.zetasql_connection import rows_select

        types = {"int64": "int64", "string": "string", "double": "float64", "bool": "bool"}
        types |= {f"list<item: {arrow}>": f"array<{sql}>" for arrow, sql in types.items()}
        quote = load_macros("bigquery").quote_name
        columns = ", ".join(
            f"{quote(field.name)} {types[str(field.type)]}" for field in data.schema
        )
        rows = zip(*data.to_pydict().values(), strict=True)
        self.connection.execute(f"create table s.{table} as {rows_select(columns, rows)}")

    def tables(self):
        return set(self.connection.tables)
