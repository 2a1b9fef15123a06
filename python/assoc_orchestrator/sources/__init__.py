"""From what the user hands over to a relation that the macros can read."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import Any

from assoc_orchestrator.engines import Engine
from assoc_orchestrator.engines.embedded import DuckDB

#: A source as the macros take it: {relation, name, costly}.
Source = dict[str, Any]


def open_source(
    engine: Engine, source: Any, wanted: list[str], options: Mapping[str, Any]
) -> AbstractContextManager[Source]:
    """`wanted` holds the names of the columns that the settings mention."""
    if isinstance(engine, DuckDB):
        from assoc_orchestrator.sources.embedded import open_embedded

        return open_embedded(engine, source, wanted, options)
    from assoc_orchestrator.sources.warehouse import open_warehouse

    return open_warehouse(engine, source, wanted, options)
