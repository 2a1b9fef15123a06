"""Download tables from a warehouse into DuckDB, with their types."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import sqlglot

from assoc_orchestrator.engines.embedded import DuckDB
from assoc_orchestrator.engines.scans import json_lines_scan
from assoc_orchestrator.runtime.driver import Driver, Watcher
from assoc_orchestrator.runtime.engine import Engine
from assoc_orchestrator.runtime.interrupts import interruptible

_WIDEST_DECIMAL = 38


@contextmanager
def downloaded(engine: Engine, tables: dict[str, str]) -> Iterator[tuple[DuckDB, dict[str, str]]]:
    """A DuckDB, and each of these relations as one that it can read."""
    with closing(DuckDB()) as local:
        copies = {
            name: download(engine, relation, local.scratch() / f"{name}.jsonl")
            for name, relation in tables.items()
        }
        yield local, copies


def download(engine: Engine, relation: str, path: Path) -> str:
    def fetch() -> None:
        with path.open("w", encoding="utf-8") as file:
            file.writelines(
                f"{line}\n" for line in engine.json_lines(f"select * from {relation} as result")
            )

    with engine.turn():
        columns = Driver(engine, Watcher()).columns(relation)
        interruptible(fetch, engine.cancel)
    types = {
        engine.column_name(column["name"], relation): local_type(column["type"], engine.dialect)
        for column in columns
    }
    return json_lines_scan(path, types)


def local_type(name: str, dialect: str) -> str:
    """Types that DuckDB lacks become text, as do decimals that it might round."""
    kinds = sqlglot.exp.DataType.Type
    parsed = sqlglot.exp.DataType.build(name, dialect=dialect, udt=True)
    if parsed.is_type(kinds.ARRAY):
        element = parsed.expressions[0].sql(dialect) if parsed.expressions else "text"
        return f"{local_type(element, dialect)}[]"
    if parsed.is_type(kinds.DECIMAL) and (
        not parsed.expressions or int(parsed.expressions[0].name) > _WIDEST_DECIMAL
    ):
        return "varchar"
    portable = {*sqlglot.exp.DataType.NUMERIC_TYPES, *sqlglot.exp.DataType.TEMPORAL_TYPES}
    portable = portable - {kinds.BIT, kinds.MONEY} | {kinds.BOOLEAN, kinds.UUID}
    return parsed.sql("duckdb") if parsed.is_type(*portable) else "varchar"
