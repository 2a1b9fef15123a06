"""Bring a frame's names and Python objects into a form from which DuckDB reads the right items."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import chain
from math import isnan
from numbers import Number
from typing import Any

from assoc_orchestrator.inputs.readers.header import case_proof
from assoc_orchestrator.runtime.templates import load_macros

_COLLECTIONS = (list, tuple, set, frozenset)


def plain_pandas(frame: Any) -> Any:
    """The user's frame is left as it is, and columns that need no change are not copied."""
    from pandas.api.types import infer_dtype

    frame = frame.copy(deep=False)
    if frame.columns.nlevels == 1:
        frame.columns = case_proof(list(map(_item_namer(), frame.columns)))
    for place, dtype in enumerate(frame.dtypes):
        if dtype == "object" and infer_dtype(cells := frame.iloc[:, place]).startswith("mixed"):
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
    return frame.rename(dict(zip(schema, case_proof(list(schema)), strict=True)))


def plain_arrow(table: Any) -> Any:
    """A stream cannot be renamed, and is read as it comes."""
    if hasattr(table, "rename_columns"):
        return table.rename_columns(case_proof(table.column_names))
    return table


def _cell_reader(cells: Iterable[Any]) -> Callable[[Any], Any]:
    """Sets become lists. Values of several types become text, each named as an item."""
    collections = [cell for cell in cells if isinstance(cell, _COLLECTIONS)]
    kinds = set(map(type, chain.from_iterable(collections) if collections else cells))
    has_text = any(issubclass(kind, str) for kind in kinds)
    if not has_text or kinds <= {str, type(None)}:
        return lambda cell: list(cell) if isinstance(cell, set | frozenset) else cell
    name_of = _item_namer()

    def item(value: Any) -> Any:
        if not isinstance(value, Number):
            return value
        return None if isinstance(value, float) and isnan(value) else name_of(value)

    return lambda cell: list(map(item, cell)) if isinstance(cell, _COLLECTIONS) else item(cell)


def _item_namer() -> Callable[[Any], str]:
    # True equals 1, but is another item.
    return lru_cache(maxsize=None, typed=True)(load_macros("duckdb").item_name)
