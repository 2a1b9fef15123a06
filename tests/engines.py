"""The engines under test, each able to load rows and to hand them to the API."""

import itertools

import duckdb
import pyarrow

import assoc_orchestrator

_numbers = itertools.count()


class Engine:
    connection = None

    def mine(self, baskets, **settings):
        """Mine a list of baskets."""
        rows = [(key, item) for key, basket in enumerate(baskets) for item in basket]
        table = self.load(["basket", "item"], rows)
        return self.call("mine", table, basket="basket", item="item", **settings)

    def call(self, function, table, **settings):
        return getattr(assoc_orchestrator, function)(self.connection, table, **settings)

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
        return {row[0] for row in self.connection.execute("show tables").fetchall()}
