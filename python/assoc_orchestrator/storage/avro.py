"""Write one table as an Avro file. DuckDB's own Avro extension would have to be downloaded."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import fastavro
from duckdb.sqltypes import DuckDBPyType

from assoc_orchestrator.engines.embedded import DuckDB
from assoc_orchestrator.runtime.driver import Driver
from assoc_orchestrator.runtime.interrupts import interruptible

_BATCH_ROWS = 10_000
_BLOCK_BYTES = 1 << 18
_TYPES: dict[str, Any] = {
    **dict.fromkeys(["tinyint", "smallint", "integer", "utinyint", "usmallint"], "int"),
    **dict.fromkeys(["bigint", "uinteger"], "long"),
    "boolean": "boolean",
    "float": "float",
    "double": "double",
    "date": {"type": "int", "logicalType": "date"},
    "timestamp": {"type": "long", "logicalType": "local-timestamp-micros"},
}


def write_avro(driver: Driver, name: str, relation: str, path: Path, codec: str) -> None:
    engine = driver.engine
    assert isinstance(engine, DuckDB)
    with engine.plain_errors():
        table = engine.connection.sql(f"select * from {relation} as result")
    names = _field_names(table.columns)
    fields, cells = [], []
    for field, column, column_type in zip(names, table.columns, table.types, strict=True):
        avro_type, sql_type = stored_type(column_type)
        fields.append({"name": field, "type": avro_type, "default": None, "doc": column})
        cells.append(f"cast({driver.assoc.quote_name(column)} as {sql_type})")
    schema = {"type": "record", "name": name, "namespace": "assoc", "fields": fields}

    def records() -> Iterator[dict[str, Any]]:
        cursor = engine.connection.execute(f"select {', '.join(cells)} from {relation} as result")
        while rows := cursor.fetchmany(_BATCH_ROWS):
            yield from (dict(zip(names, row, strict=True)) for row in rows)

    def save() -> None:
        with engine.plain_errors(), path.open("wb") as file:
            fastavro.writer(file, schema, records(), codec=codec, sync_interval=_BLOCK_BYTES)

    interruptible(save, engine.cancel)


def stored_type(column_type: DuckDBPyType) -> tuple[list[Any], str]:
    """A nullable Avro type, and the SQL type of its values. Types that Avro lacks become text."""
    if column_type.id in ("list", "array"):
        child: Any = column_type.children[0][1]
        items, sql_type = stored_type(child)
        return ["null", {"type": "array", "items": items}], f"{sql_type}[]"
    if column_type.id == "decimal":
        decimal = {"type": "bytes", "logicalType": "decimal", **dict(column_type.children)}
        return ["null", decimal], str(column_type)
    if column_type.id in _TYPES:
        return ["null", _TYPES[column_type.id]], str(column_type)
    return ["null", "string"], "varchar"


def _field_names(columns: Sequence[str]) -> list[str]:
    """Avro allows only ASCII letters, digits and underscores. A field's doc has its real name."""
    names: list[str] = []
    for column in columns:
        name = re.sub(r"\W|^(?=\d)", "_", column, flags=re.ASCII)
        while name in names or (name != column and name in columns):
            name += "_"
        names.append(name)
    return names
