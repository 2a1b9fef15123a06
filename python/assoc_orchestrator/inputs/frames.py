"""Bring a frame's names and Python objects into a form from which DuckDB reads the right items."""

import os
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from math import isnan
from numbers import Number
from pathlib import Path
from typing import Any

from assoc_orchestrator.engines.scans import records_scan
from assoc_orchestrator.inputs.readers.header import case_proof
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.runtime.templates import load_macros

_COLLECTIONS = (list, tuple, set, frozenset)


def plain_pandas(frame: Any) -> Any:
    """The user's frame is left as it is, and columns that need no change are not copied."""
    from pandas.api.types import infer_dtype

    frame = frame.copy(deep=False)
    if frame.columns.nlevels == 1:
        frame.columns = case_proof(list(map(_name_of, frame.columns)))
    for place, dtype in enumerate(frame.dtypes):
        values = getattr(dtype, "categories", None)
        kind = str(dtype if values is None else values.dtype)
        if kind.startswith("Sparse"):
            frame.isetitem(place, frame.iloc[:, place].sparse.to_dense())
        elif kind.startswith(("interval", "period", "complex", "float128")):
            frame.isetitem(place, frame.iloc[:, place].astype(object).map(str, na_action="ignore"))
        elif dtype == "object" and infer_dtype(cells := frame.iloc[:, place]).startswith("mixed"):
            frame.isetitem(place, cells.map(_cell_reader(cells.dropna()), na_action="ignore"))
    return frame


def plain_polars(frame: Any) -> Any:
    import polars

    schema = frame.collect_schema()
    if isinstance(frame, polars.DataFrame):
        for name in (name for name in schema if schema[name] == polars.Object):
            read = _cell_reader(frame[name].drop_nulls())
            cells = [None if cell is None else read(cell) for cell in frame[name]]
            frame = frame.with_columns(polars.Series(name, cells, strict=False))
    wide = [name for name in schema if schema[name] in (polars.Int128, polars.UInt128)]
    frame = frame.with_columns(polars.col(name).cast(polars.String) for name in wide)
    return frame.rename(dict(zip(schema, case_proof(list(schema)), strict=True)))


def plain_arrow(table: Any) -> Any:
    """A stream can be read only once, so it is gathered into a table."""
    import pyarrow

    table = pyarrow.table(table)
    return table.rename_columns(case_proof(table.column_names))


def lists_relation(rows: Sequence[Any], scratch: Callable[[], Path]) -> str:
    """A list of baskets as a column `items`, or a list of dicts as columns of text."""
    if rows and all(isinstance(row, Mapping) for row in rows):
        types = dict.fromkeys(map(str, chain.from_iterable(rows)), "varchar")
        records: Iterable[object] = (
            {str(name): _item(value) for name, value in row.items()} for row in rows
        )
    else:
        for row in rows:
            if isinstance(row, str | Mapping) or not isinstance(row, Collection):
                raise AssocError(f"Each basket must be a list or a set, but one is {row!r:.60}.")
        are_numbers = all(type(item) is int and abs(item) < 2**63 for row in rows for item in row)
        types = {"items": "bigint[]" if are_numbers else "varchar[]"}
        records = ({"items": [*(row if are_numbers else map(_item, row))]} for row in rows)
    file = scratch() / f"{os.urandom(4).hex()}.jsonl"
    return f"(select * from {records_scan(records, types, file)})"


def _item(value: Any) -> str | None:
    if isinstance(value, str) or value is None:
        return value
    return None if isinstance(value, float) and isnan(value) else _name_of(value)


# True equals 1, but is another item.
@lru_cache(maxsize=1 << 16, typed=True)
def _name_of(value: Any) -> str:
    return str(load_macros("duckdb").item_name(value))


def _cell_reader(cells: Iterable[Any]) -> Callable[[Any], Any]:
    """Sets become lists. Values of several types become text, each named as an item."""
    collections = [cell for cell in cells if isinstance(cell, _COLLECTIONS)]
    kinds = set(map(type, chain.from_iterable(collections) if collections else cells))
    has_text = any(issubclass(kind, str) for kind in kinds)
    if not has_text or kinds <= {str, type(None)}:
        return lambda cell: list(cell) if isinstance(cell, set | frozenset) else cell

    def item(value: Any) -> Any:
        return _item(value) if isinstance(value, Number) else value

    return lambda cell: list(map(item, cell)) if isinstance(cell, _COLLECTIONS) else item(cell)
